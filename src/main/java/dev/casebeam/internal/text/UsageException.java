package dev.casebeam.internal.text;

import dev.casebeam.problem.Diagnostic;

/** A request that cannot be carried out as it stands, found before any work is done. */
public final class UsageException extends IllegalArgumentException {
  private final boolean hasPlace;

  public UsageException(String message) {
    super(message);
    hasPlace = false;
  }

  /** A mistake in a file that is part of the request. */
  public UsageException(String file, Diagnostic mistake) {
    super(file + ":" + mistake);
    hasPlace = true;
  }

  /** Whether the message starts with {@code FILE:LINE:COLUMN:}, as editors look for it. */
  public boolean hasPlace() {
    return hasPlace;
  }
}
