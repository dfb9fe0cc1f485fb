package dev.casebeam.internal.text;

import dev.casebeam.internal.bytes.Quote;
import dev.casebeam.problem.Diagnostic;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines that report faults, warnings and failures. */
public final class Messages {
  private Messages() {}

  /** The warnings of one file, and then its fault. */
  public static List<String> of(
      String file, List<Diagnostic> warnings, @Nullable Diagnostic fault) {
    List<String> lines = new ArrayList<>();
    for (Diagnostic warning : warnings) {
      String message = "warning: " + warning.message();
      lines.add(of(file, new Diagnostic(warning.line(), warning.column(), message)));
    }
    if (fault != null) {
      lines.add(of(file, fault));
    }
    return lines;
  }

  public static String of(String file, Diagnostic diagnostic) {
    return Quote.escape(file + ":" + diagnostic);
  }

  /** Says what failed in plain words: the outermost I/O failure, or else the root cause. */
  public static String of(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof IOException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message = cause.getMessage();
    if (cause instanceof FileSystemException file && file.getReason() == null) {
      message += ": " + reason(file);
    }
    boolean plain = cause instanceof IOException || cause instanceof UsageException;
    return Quote.escape(plain && message != null ? message : cause.toString());
  }

  /** Why an operation failed, without the name of its file. */
  public static String reason(IOException failure) {
    if (!(failure instanceof FileSystemException file)) {
      return of(failure);
    }
    if (file.getReason() != null) {
      return Quote.escape(file.getReason());
    }
    if (failure instanceof NoSuchFileException) {
      return "No such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    }
    return failure instanceof FileAlreadyExistsException
        ? "Not a folder"
        : failure.getClass().getSimpleName();
  }
}
