package dev.casebeam.beam;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.read.Block;
import dev.casebeam.internal.steps.OwnCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.KV;

/**
 * A handle on a stretch of a file: many small cases, or part of a large one together with the place
 * of its header. Like {@code FileIO.ReadableFile}, it holds none of the file's bytes.
 */
public final class CaseBlock extends Handle<Block> {
  static final Coder<CaseBlock> CODER =
      coder(OwnCoder.of(Block.class), CaseBlock::new, CaseBlock.class);

  CaseBlock(Block block) {
    super(block);
  }

  static KV<CaseKey, CaseBlock> keyed(Block block) {
    return KV.of(CaseKey.of(block), new CaseBlock(block));
  }

  @Override
  public String toString() {
    return "block " + value.index() + " of " + Quote.escape(value.input().name());
  }
}
