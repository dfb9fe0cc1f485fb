package dev.casebeam.problem.dj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.casebeam.internal.bytes.Scan;
import dev.casebeam.internal.text.TextCursor;
import dev.casebeam.problem.Bytes;
import dev.casebeam.problem.Cursor;
import dev.casebeam.problem.Fault;
import dev.casebeam.problem.Format;
import dev.casebeam.problem.Layout;
import dev.casebeam.problem.Output;
import dev.casebeam.problem.Slice;
import java.util.Arrays;

/** The parser of dj files, for the solver and for typed reads. */
final class DjFormat implements Format<Dj.Songs, Long> {
  private static final int MAX_TITLE_BYTES = 65_536;

  static final Layout LAYOUT = Layout.counted(Layout.Query.TOKEN, 2).withEndMarker("0 0");

  @Override
  public Layout layout() {
    return LAYOUT;
  }

  @Override
  public Dj.Songs readHeader(Cursor in) throws Fault {
    Playlist playlist = readPlaylist(in, true);
    return new Dj.Songs(playlist.titles(), playlist.queryCount());
  }

  @Override
  public long queryCount(Dj.Songs songs) {
    return songs.queryCount();
  }

  @Override
  public Long readQuery(Dj.Songs songs, Cursor in) throws Fault {
    return readPosition(in);
  }

  static long readPosition(Cursor in) throws Fault {
    return in.number("a query k", 1, maxPosition(in));
  }

  private static long maxPosition(Cursor in) {
    return in.contestLimits() ? 100_000_000 : Long.MAX_VALUE;
  }

  /** Titles are any bytes, unless they are needed {@code asText}. */
  static Playlist readPlaylist(Cursor in, boolean asText) throws Fault {
    boolean contest = in.contestLimits();
    int songs = (int) in.number("the number of songs N", 1, Words.MAX_LETTERS);
    long queries = in.number("the number of queries Q", 1, contest ? 1_000 : Long.MAX_VALUE);
    in.nextLine("N and Q");
    int[] starts = new int[songs + 1];
    Slice clean = contest || asText ? null : ((TextCursor) in).cleanTokens(starts, MAX_TITLE_BYTES);
    byte[] lines = clean == null ? readTitles(in, starts, asText) : asLines(clean, starts);
    return new Playlist(lines, starts, queries, maxPosition(in));
  }

  private static byte[] asLines(Slice titles, int[] starts) {
    int end = titles.start() + titles.length();
    byte[] lines = Arrays.copyOfRange(titles.array(), titles.start(), end + 1 + Bytes.SLACK);
    for (int song = 1; song < starts.length; song++) {
      lines[starts[song] - 1] = '\n';
    }
    return lines;
  }

  /** Returns the titles as lines, and notes where each {@code starts}. */
  private static byte[] readTitles(Cursor in, int[] starts, boolean asText) throws Fault {
    boolean contest = in.contestLimits();
    Output titles = new Output();
    for (int song = 0; song + 1 < starts.length; song++) {
      in.continueList();
      Slice title = in.token("a title", contest ? 100 : MAX_TITLE_BYTES);
      if (contest) {
        checkLettersAndDigits(title, in);
      }
      if (asText) {
        checkUtf8(title, in);
      }
      starts[song + 1] = titles.append(title).append((byte) '\n').length();
    }
    try {
      in.endLine("the N titles");
    } catch (Fault fault) {
      throw fault.isStructural() ? fault : fault.because(whyTooMany(titles));
    }
    return titles.reserve(Bytes.SLACK);
  }

  /** Where two titles were taken for one, the list has run on into the queries. */
  private static String whyTooMany(Output titles) {
    String all = new String(titles.reserve(0), 0, titles.length(), UTF_8);
    return all.chars().anyMatch(Character::isSpaceChar)
        ? "a title holds a no-break or other special space, which does not separate titles"
        : "a title cannot hold a space, and there must be exactly N of them";
  }

  private static void checkUtf8(Slice title, Cursor in) throws Fault {
    int bad = Scan.indexOfBadUtf8(title.array(), title.start(), title.start() + title.length());
    if (bad >= 0) {
      throw in.expected("a title in UTF-8", bad - title.start());
    }
  }

  private static void checkLettersAndDigits(Slice title, Cursor in) throws Fault {
    for (int i = 0; i < title.length(); i++) {
      byte character = title.byteAt(i);
      if (character < 0 || !Character.isLetterOrDigit(character)) {
        throw in.expected("a title of ASCII letters and digits", i);
      }
    }
  }
}
