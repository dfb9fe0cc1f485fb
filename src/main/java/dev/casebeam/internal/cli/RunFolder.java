package dev.casebeam.internal.cli;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.internal.job.Messages;
import dev.casebeam.internal.storage.Locations;
import dev.casebeam.internal.storage.Stores;
import java.io.Closeable;
import java.io.IOException;
import org.apache.beam.sdk.options.PipelineOptions;

/** The one temporary folder of a run. It goes when the run ends, also by Ctrl-C or SIGTERM. */
final class RunFolder implements Closeable {
  private static volatile boolean ending;

  private final String path;
  private final Thread onSignal = new Thread(this::interrupt, "casebeam-clean-up");
  private volatile Closeable job = () -> {};
  private volatile boolean handedOver;

  RunFolder(String parent) {
    path = Locations.unique(Locations.absolute(parent), Locations.TEMPORARY_PREFIX);
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  /** A folder for a run that has no output to put it beside. */
  static RunFolder inTempLocation(PipelineOptions options) {
    return new RunFolder(Locations.temporaryFolder(options.getTempLocation()));
  }

  /** Whether a signal is ending the process, which makes running steps fail. */
  static boolean processIsEnding() {
    return ending;
  }

  String path() {
    return path;
  }

  String child(String name) {
    return Locations.child(path, name);
  }

  /** Sets what a signal must stop before the folder can go. If that fails, the folder stays. */
  void stopFirst(Closeable job) {
    this.job = job;
  }

  /** Leaves the folder to a job that runs on without this process. */
  void handOver() {
    handedOver = true;
  }

  private void interrupt() {
    ending = true;
    try {
      job.close();
      delete();
    } catch (IOException | RuntimeException e) {
      Console.system()
          .err()
          .println("casebeam: " + Quote.escape(path) + " may be left: " + Messages.of(e));
    }
  }

  private void delete() throws IOException {
    if (handedOver) {
      return;
    }
    if (Locations.isLocal(path)) {
      Stores.local().abandon(path);
    } else {
      Stores.of(path).deleteFolder(path);
    }
  }

  @Override
  public void close() throws IOException {
    if (!ending) {
      delete();
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }
}
