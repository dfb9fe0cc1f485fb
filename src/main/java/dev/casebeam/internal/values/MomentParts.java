package dev.casebeam.internal.values;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.problem.Bytes;
import java.time.Month;
import java.time.Year;

/** The parts of a date, a time or both, as a text gives them. */
final class MomentParts {
  static final int NO_OFFSET = Integer.MIN_VALUE;
  static final long SECONDS_PER_DAY = 86_400;

  /** By month: the days before it, in a year that starts in March. */
  private static final int[] DAYS_FROM_MARCH = {
    0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275
  };

  /** By the number of digits in a fraction, of which six are kept. */
  private static final int[] MICROS_OF_LAST_DIGIT = {0, 100_000, 10_000, 1000, 100, 10, 1, 1, 1, 1};

  private static final int MAX_OFFSET_MINUTES = 18 * 60;

  int year;
  int month;
  int day;
  int hour;
  int minute;
  int second;
  int micros;

  /** In seconds east of Greenwich, or {@link #NO_OFFSET}. */
  int offset;

  /** Once all parts are there: the seconds since 1970 on the clock that the text was read from. */
  long localSeconds;

  void reset(int defaultYear) {
    year = defaultYear;
    month = 1;
    day = 1;
    hour = 0;
    minute = 0;
    second = 0;
    micros = 0;
    offset = NO_OFFSET;
  }

  /** Sets {@link #localSeconds}, and says whether the calendar and the clock have such a moment. */
  boolean assemble() {
    if (!isDay(year, month, day)) {
      return false;
    }
    localSeconds =
        epochDay(year, month, day) * SECONDS_PER_DAY + (hour * 60L + minute) * 60 + second;
    return hour < 24 && minute < 60 && second < 60;
  }

  static boolean isDay(int year, int month, int day) {
    return (year >= 1 && month >= 1 && month <= 12 && day >= 1)
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  static int epochDay(int year, int month, int day) {
    // Years are counted from March, so that a leap day comes last.
    int isEarly = (month - 3) >>> 31;
    int years = year - isEarly;
    int centuries = years / 100;
    int dayOfYear = DAYS_FROM_MARCH[month] + day - 1;
    return 365 * years + (years >> 2) - centuries + (centuries >> 2) + dayOfYear - 719_468;
  }

  /** Takes one to nine digits of a second, and returns the index after them, or -1. */
  int takeFraction(byte[] bytes, int at, int end) {
    int width = Math.min(Scan.leadingDigits(Bytes.getLong(bytes, at)), end - at);
    width += width == Long.BYTES && at + width < end && Scan.isDigit(bytes[at + width]) ? 1 : 0;
    if (width == 0) {
      return -1;
    }
    micros =
        (int) Scan.decimal(Bytes.getLong(bytes, at), Math.min(width, 6))
            * MICROS_OF_LAST_DIGIT[width];
    return at + width;
  }

  /** Takes an offset from UTC, and returns the index after it, or -1. */
  int takeOffset(byte[] bytes, int at, int end) {
    offset = 0;
    int name = (int) Bytes.getLong(bytes, at) & 0xFFFFFF;
    if (at < end && bytes[at] == 'Z') {
      return at + 1;
    } else if (at + 3 > end) {
      return -1;
    } else if (name == ('U' | 'T' << 8 | 'C' << 16) || name == ('G' | 'M' << 8 | 'T' << 16)) {
      return at + 3;
    }
    int hours = twoDigits(bytes, at + 1);
    int minutesAt = at + (bytes[at + 3] == ':' ? 4 : 3);
    int minutes = minutesAt + 2 <= end ? twoDigits(bytes, minutesAt) : -1;
    boolean hasMinutes = minutes >= 0 && minutes < 60;
    int size = 60 * hours + (hasMinutes ? minutes : 0);
    offset = (bytes[at] == '-' ? -60 : 60) * size;
    boolean valid = (bytes[at] == '-' || bytes[at] == '+') && hours >= 0;
    return !valid || size > MAX_OFFSET_MINUTES ? -1 : hasMinutes ? minutesAt + 2 : at + 3;
  }

  /** Their value, or -1 if they are none. */
  static int twoDigits(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
  }
}
