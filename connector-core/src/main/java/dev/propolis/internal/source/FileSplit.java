package dev.propolis.internal.source;

import static java.util.Objects.requireNonNull;

import dev.propolis.batch.Batch;
import dev.propolis.format.DataFile;
import dev.propolis.format.Projection;
import dev.propolis.internal.support.Cancellation;
import dev.propolis.storage.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some consecutive row groups or stripes of a table. */
public final class FileSplit implements Split {
  private final List<Piece> pieces;
  private final UnaryOperator<Batch> filter;

  record Piece(TableFile.Planned file, DataFile.Section section, double share) {}

  FileSplit(List<Piece> pieces, UnaryOperator<Batch> filter) {
    this.pieces = pieces;
    this.filter = filter;
  }

  public List<TableFile> files() {
    return pieces.stream().map(piece -> piece.file().file()).distinct().toList();
  }

  /** Every file with a lower number than this is wholly in this split or an earlier one. */
  long lastFileNumber() {
    return pieces.get(pieces.size() - 1).file().file().number();
  }

  /** What was odd about the values of its files, once it has been read. */
  Stream<String> warnings() {
    return pieces.stream().flatMap(piece -> piece.file().projection().warnings().stream());
  }

  @Override
  public double share() {
    return pieces.stream().mapToDouble(Piece::share).sum();
  }

  @Override
  public Reader open() {
    return new FileReader();
  }

  /** The batches of a split, with one file open at a time. */
  private final class FileReader implements Reader {
    private int nextPiece;
    private TableFile.@Nullable Planned file;
    private @Nullable InputFile input;
    private Projection.@Nullable BatchReader batches;

    private int rowsDecoded;

    @Override
    public @Nullable Batch next() {
      Batch batch = decode();
      rowsDecoded = batch == null ? 0 : batch.size();
      return batch == null ? null : filter.apply(batch);
    }

    @Override
    public int rowsDecoded() {
      return rowsDecoded;
    }

    private @Nullable Batch decode() {
      Cancellation.check();
      try {
        Batch batch = batches == null ? null : batches.next();
        while (batch == null && nextPiece < pieces.size()) {
          Piece piece = pieces.get(nextPiece++);
          batch = piece.file().skipped().contains(piece.section()) ? null : start(piece).next();
        }
        return batch;
      } catch (IOException | RuntimeException e) {
        throw requireNonNull(file).file().failure(e);
      }
    }

    private Projection.BatchReader start(Piece piece) throws IOException {
      if (batches != null) {
        batches.close();
        batches = null;
      }
      if (input == null || !piece.file().equals(file)) {
        close();
        file = piece.file();
        input = file.open();
      }
      batches = piece.file().read(input, piece.section());
      return batches;
    }

    @Override
    public void close() {
      try (InputFile unusedInput = input;
          Projection.BatchReader unusedBatches = batches) {
        input = null;
        batches = null;
      } catch (IOException e) {
        throw requireNonNull(file).file().failure(e);
      }
    }
  }
}
