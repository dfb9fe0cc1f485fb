package dev.casebeam.internal.storage;

import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;

/** A file's bytes. Its channel needs to be seekable only if they are read out of order. */
public final class ChannelText implements TextSource {
  private final ReadableByteChannel channel;
  private long next;

  public ChannelText(ReadableByteChannel channel) {
    this.channel = channel;
  }

  @Override
  public int read(long offset, byte[] into, int start, int count) throws IOException {
    if (offset != next) {
      ((SeekableByteChannel) channel).position(offset);
    }
    int read;
    do {
      read = channel.read(ByteBuffer.wrap(into, start, count));
    } while (read == 0 && count > 0);
    next = offset + Math.max(read, 0);
    return read;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
