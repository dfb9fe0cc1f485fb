package dev.casebeam.internal.storage;

import dev.casebeam.internal.text.TextSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** All file systems as one: each call goes to the store of its path's scheme. */
public final class Stores implements Store {
  private final LocalStore local = new LocalStore();
  private final Map<String, Store> byScheme = new ConcurrentHashMap<>();
  private final PipelineOptions options;

  /** Remote stores get their endpoints and credentials from the options. */
  public Stores(PipelineOptions options) {
    this.options = options;
  }

  private Store of(String path) {
    String scheme = Locations.scheme(path);
    return scheme == null ? local : byScheme.computeIfAbsent(scheme, this::connect);
  }

  private Store connect(String scheme) {
    return ServiceLoader.load(Provider.class, Store.class.getClassLoader()).stream()
        .flatMap(provider -> Stream.ofNullable(provider.get().create(scheme, options)))
        .findFirst()
        .orElseGet(() -> BeamStore.of(scheme, options));
  }

  @Override
  public @Nullable Status status(String file) throws IOException {
    return of(file).status(file);
  }

  @Override
  public List<String> match(String pattern) throws IOException {
    return of(pattern).match(pattern);
  }

  @Override
  public List<String> startingWith(String prefix) throws IOException {
    return of(prefix).startingWith(prefix);
  }

  @Override
  public TextSource open(String file) throws IOException {
    return of(file).open(file);
  }

  @Override
  public OutputStream write(String file) throws IOException {
    return of(file).write(file);
  }

  @Override
  public @Nullable String label(String file) throws IOException {
    return of(file).label(file);
  }

  @Override
  public void replace(String file, @Nullable String label, Content content) throws IOException {
    of(file).replace(file, label, content);
  }

  @Override
  public void publish(List<String> parts, String target, String workFolder, @Nullable String label)
      throws IOException {
    of(target).publish(parts, target, workFolder, label);
  }

  /** A remote store has a file safe by the time that it accepts it. */
  @Override
  public void sync(List<String> files) throws IOException {
    local.sync(files.stream().filter(Locations::isLocal).toList());
  }

  @Override
  public void publishEach(List<String> parts, List<String> targets, String workFolder)
      throws IOException {
    of(workFolder).publishEach(parts, targets, workFolder);
  }

  @Override
  public void delete(List<String> files) throws IOException {
    if (!files.isEmpty()) {
      of(files.get(0)).delete(files);
    }
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    of(folder).deleteFolder(folder);
  }
}
