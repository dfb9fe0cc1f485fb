package dev.casebeam.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams. Tests give their own.
 *
 * @param out unbuffered; unlike {@code System.out}, it throws when a write fails
 * @param outIsTerminal whether a person is watching standard output
 * @param errIsTerminal the same for standard error
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal) {
  /** Java cannot tell which stream is a terminal, so the launcher says. */
  public static Console system() {
    return new Console(
        new FileInputStream(FileDescriptor.in),
        new StandardOutput(),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Boolean.getBoolean("casebeam.terminal.out"),
        Boolean.getBoolean("casebeam.terminal.err"));
  }
}
