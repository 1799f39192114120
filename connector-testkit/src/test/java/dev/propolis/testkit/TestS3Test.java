package dev.propolis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestS3Test {
  @AutoClose private static final TestS3 S3 = TestS3.start();

  @Test
  void remoteTablesTakeRows() {
    S3.createBucket("lake");
    TestDatabase db = TestMetastore.shared().createDatabase("on_s3", S3, "s3a://lake/db");
    TestTable table = db.table("t", "id int").partitionedBy("p string").row(1, "a/b").create();
    table.insert(List.<Object[]>of(new Object[] {2, "a/b"}));
    table.partition("c").location("s3://lake/elsewhere").row(3).create();

    assertThat(table.location()).isEqualTo("s3a://lake/db/t");
    assertThat(table.fileLocations())
        .containsExactly(
            "s3://lake/elsewhere/000000_0",
            "s3a://lake/db/t/p=a%2Fb/000000_0",
            "s3a://lake/db/t/p=a%2Fb/000001_0");
  }

  @Test
  void recordsAndRefusesAnUnsignedRequest(@TempDir Path folder) throws IOException {
    S3.createBucket("lake");
    S3.upload(Files.writeString(folder.resolve("x"), "0123456789"), "s3n://lake/x");
    URI object = URI.create(S3.endpoint() + "/lake/x");
    HttpURLConnection request = (HttpURLConnection) object.toURL().openConnection(Proxy.NO_PROXY);
    request.setRequestProperty("Range", "bytes=0-9");

    assertThat(request.getResponseCode()).isEqualTo(403);
    assertThat(S3.requests()).containsExactly("GET /lake/x bytes=0-9");
  }

  @Test
  void refusesABucketThatNoRequestCouldReach() {
    assertThatIllegalArgumentException().isThrownBy(() -> S3.createBucket("b"));
  }
}
