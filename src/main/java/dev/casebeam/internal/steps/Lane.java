package dev.casebeam.internal.steps;

import dev.casebeam.internal.storage.Locations;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's work, where all workers share a process: a block of its own, or a share in a {@link
 * Relay} over all blocks of a file.
 *
 * @param relayFile the part file that the relay's lanes share; null for a block of its own
 * @param lanes how many lanes the relay has
 */
public record Lane(List<Block> blocks, @Nullable String relayFile, int lanes) {
  /** Divides the blocks of one file, given in any order and perhaps twice. */
  public static List<Lane> plan(List<Block> unordered) {
    List<Block> blocks = Order.restore(unordered, Block::index);
    Source source = blocks.get(0).source();
    if (blocks.size() == 1 || !Relay.suits(source)) {
      return blocks.stream().map(block -> new Lane(List.of(block), null, 1)).toList();
    }
    int lanes = Math.min(blocks.size(), Runtime.getRuntime().availableProcessors());
    String relayFile = Locations.unique(source.input().workFolder(), "part-");
    return Collections.nCopies(lanes, new Lane(blocks, relayFile, lanes));
  }

  public List<SolvedBlock> solve() throws IOException {
    return relayFile == null ? List.of(blocks.get(0).solve()) : Relay.run(blocks, relayFile, lanes);
  }
}
