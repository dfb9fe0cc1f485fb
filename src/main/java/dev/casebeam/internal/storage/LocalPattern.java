package dev.casebeam.internal.storage;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the local files that a {@link Glob} matches. */
final class LocalPattern extends SimpleFileVisitor<Path> {
  private final String folder;
  private final Path root;
  private final Glob glob;
  private final List<String> found = new ArrayList<>();

  private LocalPattern(String folder, Path root, Glob glob) {
    this.folder = folder;
    this.root = root;
    this.glob = glob;
  }

  static List<String> match(String pattern) throws IOException {
    String folder = Locations.fixedFolderOf(pattern);
    Path root = Path.of(folder).toAbsolutePath();
    Glob glob = Glob.parse(pattern.substring(folder.length()));
    if (glob == null || !Files.isDirectory(root)) {
      return List.of();
    }
    LocalPattern walk = new LocalPattern(folder, root, glob);
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), glob.maxDepth(), walk);
    return walk.found;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
    return path.equals(root) || isVisible(path)
        ? FileVisitResult.CONTINUE
        : FileVisitResult.SKIP_SUBTREE;
  }

  @Override
  public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
    String relative = path.toString().substring(Locations.child(root.toString(), "").length());
    if (attributes.isRegularFile() && glob.matches(relative)) {
      found.add(folder + relative);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
    if (failure instanceof FileSystemLoopException
        || failure instanceof NoSuchFileException
        || !isVisible(path)) {
      return FileVisitResult.CONTINUE;
    }
    throw failure;
  }

  private boolean isVisible(Path path) {
    return !glob.hides(String.valueOf(path.getFileName()));
  }
}
