package dev.casebeam.internal.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.regex.Pattern;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a local name leads to. As with a shell's redirection, links are followed, dangling ones too.
 *
 * @param attributes null if nothing is there
 * @param isDescriptor whether the name stands for an open file, as {@code /dev/stdout} does
 */
record LocalFile(Path path, @Nullable BasicFileAttributes attributes, boolean isDescriptor) {
  static final int MAX_LINKS = 40;
  static final boolean UNIX =
      Path.of("").getFileSystem().supportedFileAttributeViews().contains("unix");
  private static final Pattern DESCRIPTOR = Pattern.compile("/(dev|proc/[^/]+)/fd/[0-9]+");

  /** Takes one system call, unless the name is a link. */
  static LocalFile at(Path name) {
    Path path = name.toAbsolutePath();
    try {
      for (int links = 0; ; links++) {
        boolean descriptor =
            path.toString().contains("/fd/")
                && DESCRIPTOR.matcher(path.normalize().toString()).matches();
        LinkOption[] options = descriptor ? new LinkOption[0] : new LinkOption[] {NOFOLLOW_LINKS};
        BasicFileAttributes found = Files.readAttributes(path, BasicFileAttributes.class, options);
        if (!found.isSymbolicLink() || links == MAX_LINKS) {
          return new LocalFile(descriptor ? path.normalize() : path, found, descriptor);
        }
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
    } catch (IOException outOfReach) {
      // Whoever opens it learns why.
      return new LocalFile(path, null, false);
    }
  }

  /** Whether a folder cannot be listed, or what it holds cannot be reached. */
  static boolean isLockedFolder(Path path) {
    return Files.isDirectory(path) && !(Files.isReadable(path) && Files.isExecutable(path));
  }

  /** Waits until a file or a folder is on the disk. */
  static Path force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, Files.isReadable(path) ? READ : WRITE)) {
      channel.force(true);
    } catch (IOException e) {
      // A folder cannot be synced on every file system, nor without the right to list it.
      if (!Files.isDirectory(path)) {
        throw e;
      }
    }
    return path;
  }

  /** Whether the bits under a mask are these. Never, on a system without modes. */
  static boolean hasMode(Path path, int mask, int bits) throws IOException {
    return UNIX && ((Integer) Files.getAttribute(path, "unix:mode") & mask) == bits;
  }

  boolean isRegular() {
    return attributes != null && attributes.isRegularFile();
  }

  boolean isFolder() {
    return attributes != null && attributes.isDirectory();
  }

  boolean isStream() {
    return attributes != null && (attributes.isOther() || (isDescriptor && isRegular()));
  }

  boolean isNamedPipe() throws IOException {
    return isStream() && !isDescriptor && hasMode(path, 0xF000, 0x1000);
  }

  boolean isInReadOnlyFolder() {
    return isRegular() && !Files.isWritable(folder());
  }

  Path folder() {
    return requireNonNull(path.getParent());
  }

  /**
   * Opens a stream. A standard one is not opened anew, which would lose the shell's place in it.
   */
  OutputStream append() throws IOException {
    // Java's own jars have descriptors too, and opening one anew would allow writing to it.
    if (isDescriptor
        && !Files.getPosixFilePermissions(path, NOFOLLOW_LINKS).contains(OWNER_WRITE)) {
      throw new FileSystemException(path.toString(), null, "Not open for writing");
    }
    return switch (path.toString()) {
      case "/dev/fd/1", "/proc/self/fd/1" ->
          CloseShieldOutputStream.wrap(new FileOutputStream(FileDescriptor.out));
      case "/dev/fd/2", "/proc/self/fd/2" ->
          CloseShieldOutputStream.wrap(new FileOutputStream(FileDescriptor.err));
      default -> new FileOutputStream(path.toFile(), true);
    };
  }

  /** Refuses a write-protected file, which a rename would replace, and root overwrite. */
  void checkReplaceable() throws IOException {
    if (attributes != null && attributes.isSymbolicLink()) {
      throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
    }
    if (isRegular()) {
      path.getFileSystem().provider().checkAccess(path, AccessMode.WRITE);
      if (hasMode(path, 0222, 0)) {
        throw new AccessDeniedException(path.toString());
      }
    }
  }
}
