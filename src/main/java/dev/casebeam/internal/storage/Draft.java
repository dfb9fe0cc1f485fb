package dev.casebeam.internal.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A local file's next content, which is this user's alone until it takes the file's name. It lies
 * in a private folder if it takes on another file's permissions, which needs several steps.
 */
final class Draft implements Closeable {
  /** Copying so many bytes is quicker than starting the program that passes an ACL. */
  static final int SMALL_BYTES = 1 << 20;

  private final LocalFile target;
  private final LocalAccess access;
  private final boolean inPlace;
  private final Path home;
  private Path file;
  private boolean hasTargetsAcl;

  Draft(LocalFile target, LocalAccess access) throws IOException {
    target.checkReplaceable();
    this.target = target;
    this.access = access;
    inPlace = target.isInReadOnlyFolder();
    String name = Locations.unique("", Locations.TEMPORARY_PREFIX);
    home =
        inPlace
            ? Path.of(System.getProperty("java.io.tmpdir"), name)
            : target.path().resolveSibling(name);
    home.toFile().deleteOnExit();
    file = home;
  }

  private void useFolder() throws IOException {
    file = home.resolve("draft");
    file.toFile().deleteOnExit();
    LocalAccess.makePrivate(home);
  }

  void write(Store.Content content) throws IOException {
    hasTargetsAcl =
        target.isRegular()
            && !inPlace
            && requireNonNull(target.attributes()).size() <= SMALL_BYTES
            && Files.isReadable(target.path())
            && !access.hasAcl(target.folder());
    if (target.isRegular()) {
      useFolder();
    }
    if (hasTargetsAcl) {
      Files.copy(target.path(), file, COPY_ATTRIBUTES);
    }
    try (OutputStream out = LocalAccess.writePrivate(file)) {
      content.writeTo(out);
    }
  }

  /** Takes a part's content without copying it, if the file system can. The part stays. */
  boolean link(Path part) throws IOException {
    useFolder();
    try {
      Files.createLink(file, part);
    } catch (FileSystemException | UnsupportedOperationException noHardLink) {
      return false;
    }
    if (!target.isRegular()) {
      // The part may come from a folder with another group or default ACL.
      Path model = Files.createFile(home.resolve("model"));
      try {
        LocalAccess.passAcl(model, file);
        LocalAccess.passMode(model, file, true);
      } finally {
        Files.delete(model);
      }
    }
    return true;
  }

  /** Puts the content in the target's place, and keeps an older file's owner and permissions. */
  void install(@Nullable String label) throws IOException {
    if (inPlace) {
      overwrite(label);
      return;
    }
    label(file, label);
    if (file.equals(home)) {
      access.giveUsualMode(file);
    } else if (target.isRegular()) {
      if (Files.isSameFile(file, target.path())) {
        // An earlier attempt has linked this very part.
        return;
      }
      // Not even a power cut may swap an older answer for bytes that never reached the disk.
      LocalFile.force(file);
      LocalAccess.passMode(
          target.path(), file, hasTargetsAcl || LocalAccess.passAcl(target.path(), file));
    }
    try {
      Files.move(file, target.path(), ATOMIC_MOVE);
    } catch (FileSystemException refused) {
      // A file that is mounted by itself, as in a container, cannot give up its name.
      if (!target.isRegular()) {
        throw refused;
      }
      overwrite(label);
    }
  }

  /** The last resort, since a reader may find the file half written. */
  private void overwrite(@Nullable String label) throws IOException {
    try (FileChannel in = FileChannel.open(file);
        FileChannel out = FileChannel.open(target.path(), WRITE)) {
      takeRoom(in, out);
      out.truncate(copy(in, out, 0));
    }
    label(target.path(), label);
  }

  private void label(Path written, @Nullable String label) {
    if (label != null || (target.isRegular() && LocalLabel.of(written) != null)) {
      LocalLabel.put(written, label);
    }
  }

  /**
   * Meets a full disk while the older bytes are all there, by first writing what lies past them.
   */
  private void takeRoom(FileChannel in, FileChannel out) throws IOException {
    long olderSize = out.size();
    try {
      if (Files.isReadable(target.path())) {
        // Holes, and blocks that a snapshot shares, need room too.
        Files.copy(target.path(), Channels.newOutputStream(out));
      }
      copy(in, out, olderSize);
      out.force(false);
    } catch (IOException full) {
      out.truncate(olderSize);
      throw full;
    }
  }

  private static long copy(FileChannel in, FileChannel out, long from) throws IOException {
    return Channels.newInputStream(in.position(from))
        .transferTo(Channels.newOutputStream(out.position(from)));
  }

  @Override
  public void close() {
    // Unlike Files, it makes no exception for a name that is gone, which is the usual case.
    if (!file.equals(home)) {
      file.toFile().delete();
    }
    home.toFile().delete();
  }
}
