package dev.casebeam.internal.run;

import dev.casebeam.internal.steps.Flow;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.ServiceLoader;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;

/** Does the slowest parts of Beam's start side by side, and puts off what few runs need. */
public final class WarmUp {
  private WarmUp() {}

  /** Beam keeps the results for the run. */
  public static void start() {
    inBackground(WarmUp::registerNoOptions);
    inBackground(Flow::warmUp);
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "casebeam-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Beam registers and validates every options interface on the class path before its first use, in
   * a sixth of a small run's time. Only the parsing of flags needs that, so it is put off.
   */
  private static void registerNoOptions() {
    Thread.currentThread().setContextClassLoader(new WithoutRegistrars());
    PipelineOptionsFactory.getRegisteredOptions();
  }

  /** Registers whatever was put off. */
  public static void registerOptions() {
    for (PipelineOptionsRegistrar registrar : ServiceLoader.load(PipelineOptionsRegistrar.class)) {
      registrar.getPipelineOptions().forEach(PipelineOptionsFactory::register);
    }
  }

  private static final class WithoutRegistrars extends ClassLoader {
    WithoutRegistrars() {
      super(WarmUp.class.getClassLoader());
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return name.endsWith(PipelineOptionsRegistrar.class.getName())
          ? Collections.emptyEnumeration()
          : super.getResources(name);
    }
  }
}
