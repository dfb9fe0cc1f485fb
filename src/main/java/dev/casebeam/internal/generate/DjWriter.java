package dev.casebeam.internal.generate;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Cases for dj. */
final class DjWriter extends CaseWriter {
  private static final int MAX_SONGS = 26;
  private static final long CONTEST_QUERY = 100_000_000;
  private static final int CONTEST_TITLE = 100;
  private static final int BULK_TITLE = 65_536;
  private static final String TITLE = Pen.LETTERS + Pen.DIGITS;

  private enum Titles {
    ORDINARY,
    /** With two songs, the line is the end marker. */
    ZEROS,
    /** With two songs, the line is a header. */
    NUMBERS,
    LONGEST
  }

  private record Playlist(int songs, Titles titles) {}

  private static final List<Playlist> PLAYLISTS =
      List.of(
          new Playlist(1, Titles.ORDINARY),
          new Playlist(2, Titles.NUMBERS),
          new Playlist(MAX_SONGS, Titles.ORDINARY),
          new Playlist(2, Titles.ZEROS),
          new Playlist(3, Titles.LONGEST),
          new Playlist(1, Titles.ZEROS),
          new Playlist(10, Titles.NUMBERS),
          new Playlist(2, Titles.ORDINARY));

  private final Iterator<Playlist> playlists = dice.inTurn(PLAYLISTS);

  DjWriter(Pen pen, Recipe recipe) {
    super(pen, recipe);
  }

  @Override
  void writeRandom(long queries) throws IOException {
    writeHeader(new Playlist(dice.upTo(MAX_SONGS), Titles.ORDINARY), queries);
    for (long left = queries; left > 0; left--) {
      pen.number(dice.anySize(CONTEST_QUERY)).endItem(left == 1);
    }
  }

  @Override
  void writeEdge(long queries) throws IOException {
    Playlist playlist = playlists.next();
    writeHeader(playlist, queries);
    List<Long> edges = edges(playlist.songs(), bulk ? Long.MAX_VALUE : CONTEST_QUERY);
    // Shuffled, so that even a few queries reach words of many lengths.
    int[] order = dice.permutation(edges.size());
    for (long query = 0; query < queries; query++) {
      pen.number(edges.get(order[(int) (query % order.length)] - 1)).endItem(query + 1 == queries);
    }
  }

  @Override
  void writeMixed(int queries, int size) throws IOException {
    int songs = dice.oftenExtreme(Math.min(size, MAX_SONGS));
    Titles titles = dice.below(2) == 0 ? Titles.ORDINARY : dice.oneOf(List.of(Titles.values()));
    int count = dice.oftenExtreme(queries);
    writeHeader(new Playlist(songs, titles), count);
    List<Long> edges = edges(songs, CONTEST_QUERY);
    for (int left = count; left > 0; left--) {
      long query =
          switch (dice.below(3)) {
            case 0 -> dice.upTo(4 * songs * songs);
            case 1 -> dice.oneOf(edges);
            default -> dice.anySize(CONTEST_QUERY);
          };
      pen.number(query).endItem(left == 1);
    }
  }

  private void writeHeader(Playlist playlist, long queries) throws IOException {
    pen.number(playlist.songs()).text(" ").number(queries).endLine();
    for (int song = 0; song < playlist.songs(); song++) {
      // A letter of its own keeps titles apart, so that picking the wrong song always shows.
      String own = Pen.SMALL_LETTERS.substring(song, song + 1);
      switch (playlist.titles()) {
        case ORDINARY -> pen.random(TITLE, dice.upTo(15)).text(own);
        case ZEROS -> pen.text("0");
        case NUMBERS -> pen.number(song + 1L);
        case LONGEST ->
            pen.random(TITLE, (bulk && song == 0 ? BULK_TITLE : CONTEST_TITLE) - 1).text(own);
      }
      pen.endItem(song + 1 == playlist.songs());
    }
  }

  /** The ends of the range, and the letters on both sides of each change in the words' length. */
  private static List<Long> edges(int songs, long max) {
    List<Long> edges = new ArrayList<>(List.of(1L, max - 1, max));
    if (max > Integer.MAX_VALUE) {
      edges.addAll(List.of(1L << 31, (1L << 32) + 1, (1L << 53) + 1));
    }
    BigInteger border = BigInteger.ZERO;
    for (int length = 1; length < Long.SIZE; length++) {
      border =
          border.add(BigInteger.valueOf(songs).pow(length).multiply(BigInteger.valueOf(length)));
      if (border.compareTo(BigInteger.valueOf(max - 2 * Long.SIZE)) > 0) {
        break;
      }
      long last = border.longValueExact();
      // The last letter of one length, the first of the next, and the end of its second word.
      edges.addAll(List.of(last, last + 1, last + 2L * (length + 1)));
    }
    return edges;
  }
}
