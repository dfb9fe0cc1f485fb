package dev.casebeam.internal.read;

import dev.casebeam.internal.parse.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * What one range holds, found without knowing what came before. Lines, columns and cases are
 * counted from the range's start, except in range 0, whose survey is absolute.
 *
 * @param index the range
 * @param caseEnd the first item that seems to end a case, with all before it counted as queries;
 *     null if there is none
 * @param handover where the next range takes over, as reached from {@code caseEnd} if there is one.
 *     Null if the input seems to stop here
 */
public record Survey(int index, @Nullable Checkpoint caseEnd, @Nullable Handover handover) {
  /** The survey of a range about which nothing is known. */
  public static Survey none(int index) {
    return new Survey(index, null, null);
  }

  /**
   * An item past a range, seen from both sides: as a checkpoint, and as the survey of the range
   * that holds it has counted up to it. The two views let that survey be made absolute.
   *
   * @param checkpoint the item, for whoever came to it from earlier in the file
   * @param counted the item as counted from the start of its own range, where the "queries" before
   *     it are the tail of a header; null if that count went astray
   */
  public record Handover(Checkpoint checkpoint, @Nullable Checkpoint counted) {}
}
