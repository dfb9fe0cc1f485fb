package dev.casebeam.internal.gcp;

import dev.casebeam.internal.storage.Glob;
import dev.casebeam.internal.storage.Locations;
import java.io.IOException;
import java.util.List;

/** Expands a pattern by the rules of a local one, so that a bucket gives the same inputs. */
final class GcsPattern {
  private GcsPattern() {}

  static List<String> match(GcsClient client, String address) throws IOException {
    GcsName pattern = GcsName.of(address);
    String prefix = pattern.object().split("[*?\\[{\\\\]", 2)[0];
    String folder = Locations.folderOf(prefix);
    String rest = pattern.object().substring(folder.length());
    Glob glob = Glob.parse(rest);
    if (glob == null) {
      return List.of();
    }
    String start = address.substring(0, address.length() - rest.length());
    return client.list(new GcsName(pattern.bucket(), prefix), glob.maxDepth() > 1).stream()
        .map(name -> name.substring(folder.length()))
        // A name with a final slash is how the console marks a folder.
        .filter(name -> !name.isEmpty() && !name.endsWith("/") && glob.matches(name))
        .map(name -> start + name)
        .toList();
  }
}
