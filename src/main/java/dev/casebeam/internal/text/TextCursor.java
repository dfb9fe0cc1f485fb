package dev.casebeam.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Slice;

/** The one reader of fields. Each method tries the clean case first, and then the general one. */
public abstract class TextCursor extends CleanReader implements Cursor {
  /** How much a problem may read. */
  public enum Scope {
    HEADER,
    LINE,
    TOKEN
  }

  /** A problem has read beyond its {@link Scope}. */
  public static final class Overrun extends IllegalStateException {
    public Overrun(String what) {
      super(what);
    }
  }

  /** A fault on its way out of {@link Slice#text}, which declares none. */
  public static final class BadText extends RuntimeException {
    public final Fault fault;

    BadText(Fault fault) {
      super(fault.getMessage(), null, false, false);
      this.fault = fault;
    }
  }

  private Scope scope = Scope.HEADER;
  private boolean omitted;

  /** The offset after the separator that {@link #until} has passed last. */
  private long afterSeparator = -1;

  protected TextCursor(TextSource source, Rules rules) {
    super(source, rules);
  }

  /** From a line's end, moves to the header's next line, and says whether there is one. */
  protected abstract boolean continueHeader() throws Fault;

  public void confineTo(Scope scope) {
    this.scope = scope;
  }

  @Override
  public long number(String field, long min, long max) throws Fault {
    if (next + SHORT_NUMBER <= limit && !exactLayout) {
      byte[] bytes = buffer;
      int start = bytes[next] == ' ' && scope != Scope.TOKEN ? next + 1 : next;
      long word = Bytes.getLong(bytes, start);
      int digits = Scan.leadingDigits(word);
      long value = Scan.decimal(word, digits);
      int end = start + digits;
      while (Scan.isDigit(bytes[end]) && end - start < LONG_DIGITS) {
        value = value * 10 + (bytes[end++] - '0');
      }
      if (digits > 0 && endsToken(bytes[end] & 0xFF) && value >= min && value <= max) {
        next = start;
        take(end - start);
        return value;
      }
    }
    return anyNumber(field, min, max);
  }

  private long anyNumber(String field, long min, long max) throws Fault {
    startField();
    int length = measureDigits(field, min < 0 && (peek(0) == '-' || peek(0) == '+') ? 1 : 0);
    if (length == 0) {
      throw noNumberNext(inRange(field, min, max), min < 0);
    }
    return take(length).asNumber(field, min, max);
  }

  @Override
  public Slice digits(String field) throws Fault {
    startField();
    int length = measureDigits(field, 0);
    if (length == 0) {
      throw noNumberNext(field + " (digits only)", false);
    }
    return take(length);
  }

  /** The length of this token if it has digits only from index {@code from} on, or else 0. */
  private int measureDigits(String field, int from) throws Fault {
    int length = Math.max(Scan.afterDigits(buffer, next + from, limit) - next, from);
    while (length <= MAX_DIGITS && Scan.isDigit(peek(length))) {
      length++;
    }
    if (length > MAX_DIGITS) {
      throw expectedNext(field + " (at most " + MAX_DIGITS + " digits)");
    }
    if (exactLayout && length > from + 1 && peek(from) == '0') {
      throw expectedNext(field + " without leading zeros");
    }
    return endsToken(peek(length)) ? length : 0;
  }

  @Override
  public Slice decimal(String field) throws Fault {
    return token(field, MAX_DIGITS).asDecimal(field);
  }

  @Override
  public Slice token(String field, int maxBytes) throws Fault {
    startField();
    int length = measure(false, Math.min(maxBytes, Integer.MAX_VALUE - 1) + 1);
    if (length == 0 || length > maxBytes) {
      throw expectedNext(length == 0 ? field : atMost(field, maxBytes));
    }
    return take(length);
  }

  private static String atMost(String field, int maxBytes) {
    return field + " (at most " + maxBytes + " bytes)";
  }

  private void startField() throws Fault {
    if (next < limit && buffer[next] > ' ') {
      return;
    }
    if (scope == Scope.TOKEN && endsToken(peek(0))) {
      throw new Overrun("read past its query, which is one token");
    }
    skipBlanks(false);
  }

  @Override
  public Slice restOfLine(int maxBytes) throws Fault {
    int length = measure(scope != Scope.TOKEN, maxBytes);
    return take(length == maxBytes ? withoutCutCharacter(length) : length);
  }

  /** Never cuts down to nothing, which would stall a reader of single bytes. */
  private int withoutCutCharacter(int length) {
    for (int cut = length; cut > Math.max(length - 4, 0); cut--) {
      if ((lookAhead(cut) & 0xC0) != 0x80) {
        return lookAhead(cut) >= 0xC0 ? cut : length;
      }
    }
    return length;
  }

  @Override
  public Slice columns(int width) throws Fault {
    int length = 0;
    for (int left = width; ; length++) {
      int value = peek(length);
      // Bounded in bytes too, since text that is not UTF-8 may continue a character without end.
      if (endsScope(value) || length / 4 >= width || ((value & 0xC0) != 0x80 && left-- == 0)) {
        return take(length);
      }
    }
  }

  @Override
  public Slice until(char separator, String field, int maxBytes) throws Fault {
    if (endsScope(peek(0)) && offset() != afterSeparator && offset() != lineOffset()) {
      throw expectedNext(field);
    }
    int length = 0;
    int value;
    while ((value = peek(length)) != separator && !endsScope(value)) {
      if (length++ == maxBytes) {
        throw expectedNext(atMost(field, maxBytes));
      }
    }
    take(length);
    afterSeparator = -1;
    if (value == separator) {
      passSeparator();
      afterSeparator = offset();
    }
    return this;
  }

  private boolean endsScope(int value) {
    return scope == Scope.TOKEN ? endsToken(value) : endsLine(value);
  }

  @Override
  public boolean skip(String text) throws Fault {
    int from = scope == Scope.TOKEN ? 0 : blanksAhead();
    byte[] wanted = text.getBytes(UTF_8);
    for (int i = 0; i < wanted.length; i++) {
      if (peek(from + i) != (wanted[i] & 0xFF) || endsScope(wanted[i] & 0xFF)) {
        return false;
      }
    }
    next += from;
    take(wanted.length);
    return true;
  }

  @Override
  public void expect(String text) throws Fault {
    if (!skip(text)) {
      startField();
      throw expectedNext('"' + text + '"');
    }
  }

  @Override
  public void skipRestOfLine() throws Fault {
    skip(scope != Scope.TOKEN, Long.MAX_VALUE);
  }

  @Override
  public boolean atLineEnd() throws Fault {
    return endsLine(peek(blanksAhead()));
  }

  private int blanksAhead() throws Fault {
    int ahead = 0;
    while (ahead < MAX_LOOK_AHEAD && Scan.isBlank(peek(ahead))) {
      ahead++;
    }
    return ahead;
  }

  @Override
  public boolean skipSeparator() throws Fault {
    int separator = peek(0);
    if (separator == '\t' && exactLayout) {
      throw fault("expected a space, found a tab");
    }
    next += Scan.isBlank(separator) && scope != Scope.TOKEN ? 1 : 0;
    return Scan.isBlank(separator);
  }

  @Override
  public void endLine(String after) throws Fault {
    if ((next >= limit || buffer[next] != '\n') && skipToToken()) {
      throw expectedNext("the end of the line after " + after);
    }
  }

  /** Checks that a query which started at {@code offset} has been read to its end. */
  public void endQuery(long offset) throws Fault {
    if (scope == Scope.LINE) {
      endLine("the query");
    } else if (offset() == offset) {
      throw new Overrun("did not read its query");
    } else if (!endsToken(peek(0))) {
      throw expectedNext("a blank after the query");
    }
  }

  @Override
  public void nextLine(String after) throws Fault {
    checkInHeader();
    endLine(after);
    continueHeader();
  }

  @Override
  public void continueList() throws Fault {
    if (next + 1 < limit && buffer[next] == ' ' && buffer[next + 1] > ' ' && scope != Scope.TOKEN) {
      next++;
      return;
    }
    while (scope == Scope.TOKEN ? endsToken(peek(0)) : !skipToToken()) {
      checkInHeader();
      if (exactLayout) {
        throw expectedNext("the rest of the list").because("a list may not wrap over lines");
      }
      if (!continueHeader()) {
        return;
      }
    }
  }

  private void checkInHeader() {
    if (scope != Scope.HEADER) {
      throw new Overrun(
          "read past its "
              + (scope == Scope.LINE ? "line" : "token")
              + "; only a header may do that");
    }
  }

  /** Passes a line that is known to be this marker. */
  public void skipMarker(String marker) throws Fault {
    int length = 0;
    for (int from = 0; from < marker.length(); from += length + 1) {
      int space = marker.indexOf(' ', from);
      length = (space < 0 ? marker.length() : space) - from;
      if (length > 0 && token("a marker", 2 * MAX_DIGITS).length() > length && exactLayout) {
        throw expected(marker + " without leading zeros");
      }
    }
    endLine(marker);
  }

  @Override
  public void omitAnswer() {
    omitted = true;
  }

  /** Whether {@link #omitAnswer} has been called since this was. */
  public boolean takeOmitted() {
    boolean taken = omitted;
    omitted = false;
    return taken;
  }

  @Override
  public boolean contestLimits() {
    return rules.contestLimits();
  }

  public boolean exactLayout() {
    return exactLayout;
  }
}
