package dev.casebeam.problem;

/** Bad input. A {@link Cursor} makes these; they carry a position and no stack trace. */
public final class Fault extends Exception {
  private final Diagnostic diagnostic;
  private final boolean structural;

  /** A fault that, in a query, spoils that query alone. */
  public Fault(Diagnostic diagnostic) {
    this(diagnostic, false);
  }

  private Fault(Diagnostic diagnostic, boolean structural) {
    super(diagnostic.message(), null, false, false);
    this.diagnostic = diagnostic;
    this.structural = structural;
  }

  /** Where and what. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }

  /** Whether the fault fails its file even where bad queries may be rejected. */
  public boolean isStructural() {
    return structural;
  }

  /** This fault, as one that puts later queries in doubt and so is never merely rejected. */
  public Fault structural() {
    return new Fault(diagnostic, true);
  }

  /** This fault, with its likely cause added to the message. */
  public Fault because(String cause) {
    String message = diagnostic.message() + "; " + cause;
    return new Fault(new Diagnostic(diagnostic.line(), diagnostic.column(), message), structural);
  }
}
