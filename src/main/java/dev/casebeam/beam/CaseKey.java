package dev.casebeam.beam;

import dev.casebeam.internal.read.Block;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StringUtf8Coder;

/** Where a {@link CaseBlock} starts: its file, and the case and the query that come next there. */
public final class CaseKey extends Handle<String> {
  static final Coder<CaseKey> CODER = coder(StringUtf8Coder.of(), CaseKey::new, CaseKey.class);

  private CaseKey(String place) {
    super(place);
  }

  static CaseKey of(Block block) {
    long firstCase = Math.max(block.start().caseNumber(), 1);
    return new CaseKey(BatchKey.of(block, firstCase, block.start().queriesRead() + 1).toString());
  }

  @Override
  public String toString() {
    return value;
  }
}
