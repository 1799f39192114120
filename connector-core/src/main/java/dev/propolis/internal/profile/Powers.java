package dev.propolis.internal.profile;

/** The sums of the second to fourth powers of a batch's distances from a pivot. */
final class Powers {
  double squares;
  double cubes;
  double fourths;

  void add(double distance, int weight) {
    double square = distance * distance;
    double weighted = square * weight;
    squares += weighted;
    cubes += weighted * distance;
    fourths += weighted * square;
  }
}
