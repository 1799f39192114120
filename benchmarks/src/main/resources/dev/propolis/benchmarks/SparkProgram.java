import com.amazon.deequ.VerificationResult;
import com.amazon.deequ.VerificationSuite;
import com.amazon.deequ.checks.Check;
import com.amazon.deequ.checks.CheckLevel;
import com.amazon.deequ.constraints.Constraint;
import com.amazon.deequ.metrics.Metric;
import com.amazon.deequ.profiles.ColumnProfile;
import com.amazon.deequ.profiles.ColumnProfilerRunner;
import com.amazon.deequ.profiles.ColumnProfiles;
import com.amazon.deequ.profiles.NumericColumnProfile;
import dev.propolis.Datastore;
import dev.propolis.HiveConnection;
import dev.propolis.result.Json;
import dev.propolis.spark.SparkRunner;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Option;
import scala.collection.JavaConverters;

/**
 * Local Spark with Deequ and Propolis, on Java 17.
 * Each line of its input is a command, with tabs between the words. It
 * answers each with a line of figures, and ends when its input does.
 */
public class SparkProgram {
  private static final AtomicLong SHUFFLED = new AtomicLong();
  private static final AtomicLong SHUFFLING_TASKS = new AtomicLong();

  private static final class ShuffleMeter extends SparkListener {
    @Override
    public void onTaskEnd(SparkListenerTaskEnd end) {
      long bytes = end.taskMetrics().shuffleWriteMetrics().bytesWritten();
      SHUFFLED.addAndGet(bytes);
      SHUFFLING_TASKS.addAndGet(Long.signum(bytes));
    }
  }

  public static void main(String[] arguments) throws Exception {
    PrintStream answers = System.out;
    System.setOut(System.err);
    String threads = arguments[0];
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[" + threads + "]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            // The default of 200 is meant for a cluster.
            .config("spark.sql.shuffle.partitions", threads)
            .getOrCreate()) {
      spark.sparkContext().setLogLevel("ERROR");
      spark.sparkContext().addSparkListener(new ShuffleMeter());
      BufferedReader commands =
          new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line = commands.readLine(); line != null; line = commands.readLine()) {
        String[] words = line.split("\t");
        answers.println(words[0].equals("propolis") ? propolis(spark, words) : deequ(spark, words));
      }
    }
  }

  /** The words are a metastore, a database, a table and perhaps a file of checks. */
  private static String propolis(SparkSession spark, String[] words) {
    try (HiveConnection hive = HiveConnection.builder(words[1]).allowLocalFiles().open()) {
      Datastore datastore = hive.datastore(words[2]);
      SparkRunner runner = SparkRunner.of(spark);
      return Json.write(
          words.length == 4
              ? datastore.profile().tables(words[3]).on(runner).run()
              : datastore.scan().checks(Path.of(words[4])).on(runner).run());
    }
  }

  private static String deequ(SparkSession spark, String[] words) throws Exception {
    if (words[0].equals("shuffled")) {
      spark.sparkContext().listenerBus().waitUntilEmpty();
      return "bytes=" + SHUFFLED.getAndSet(0) + "\ttasks=" + SHUFFLING_TASKS.getAndSet(0);
    }
    Dataset<Row> table = spark.read().format(words[1]).load(words[2]);
    if (words[0].equals("copy")) {
      table.write().mode("append").format(words[3]).option("compression", words[4]).save(words[5]);
      return "";
    }
    return words[0].equals("profile") ? profile(table) : verify(table, words);
  }

  /** After the table come pairs of words: a name, and the condition under which a row fails. */
  private static String verify(Dataset<Row> table, String[] words) {
    Check check =
        new Check(CheckLevel.Error(), "checks", JavaConverters.asScalaBuffer(List.<Constraint>of()))
            .hasSize(rows -> true, Option.empty());
    for (int i = 3; i < words.length; i += 2) {
      check =
          check.satisfies(
              "NOT (" + words[i + 1] + ")",
              words[i],
              Check.IsOne(),
              Option.empty(),
              JavaConverters.asScalaBuffer(List.<String>of()).toList(),
              Option.empty());
    }
    VerificationResult result = new VerificationSuite().onData(table).addCheck(check).run();
    Map<String, Double> metrics = new HashMap<>();
    for (Metric<?> metric : JavaConverters.asJavaIterable(result.metrics().values())) {
      metrics.put(metric.instance(), (Double) metric.value().get());
    }
    double rows = metrics.remove("*");
    StringJoiner figures = new StringJoiner("\t");
    metrics.forEach((name, passing) -> figures.add(name + "=" + Math.rint(rows * (1 - passing))));
    return figures.toString();
  }

  private static String profile(Dataset<Row> table) {
    ColumnProfiles profiles = new ColumnProfilerRunner().onData(table).run();
    double rows = profiles.numRecords();
    StringJoiner figures = new StringJoiner("\t").add("rows=" + rows);
    for (ColumnProfile column : JavaConverters.asJavaIterable(profiles.profiles().values())) {
      double present = Math.rint(rows * column.completeness());
      figures.add(column.column() + "_nulls=" + (rows - present));
      if (column instanceof NumericColumnProfile numbers) {
        // Deequ gives the deviation of a population, and Propolis that of a sample.
        double deviation = (Double) numbers.stdDev().get() * Math.sqrt(present / (present - 1));
        figures.add(column.column() + "_deviation=" + deviation);
        figures.add(column.column() + "_min=" + numbers.minimum().get());
        figures.add(column.column() + "_max=" + numbers.maximum().get());
        figures.add(column.column() + "_sum=" + numbers.sum().get());
        figures.add(column.column() + "_mean=" + numbers.mean().get());
      }
    }
    return figures.toString();
  }
}
