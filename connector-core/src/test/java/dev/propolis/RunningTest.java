package dev.propolis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.propolis.error.ErrorCode;
import dev.propolis.result.ProfileResult;
import dev.propolis.testkit.MetastoreExtension;
import dev.propolis.testkit.TestDatabase;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(MetastoreExtension.class)
@Timeout(60)
class RunningTest {
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch interrupted = new CountDownLatch(1);

  private Profile profile(TestDatabase db, Recording recording) {
    db.table("t", "id int").row(1).row(2).create();
    return recording.hive.datastore(db.name()).profile();
  }

  private void stallUntilInterrupted(String location) {
    reached.countDown();
    try {
      Thread.currentThread().join();
    } catch (InterruptedException e) {
      interrupted.countDown();
      Thread.currentThread().interrupt();
    }
  }

  @Test
  void startedJobGivesTheSameResultAndFullProgress(TestDatabase db) {
    try (Recording recording = new Recording(db)) {
      Profile profile = profile(db, recording);
      Running<ProfileResult> running = profile.start();

      assertThat(running.future().join()).isEqualTo(profile.run());
      assertThat(running.progress()).isEqualTo(new Progress(1, 1, 2, 1));
    }
  }

  @Test
  void cancellingStopsTheWorkAndLeavesTheConnectionUsable(TestDatabase db)
      throws InterruptedException {
    try (Recording recording = new Recording(db)) {
      Profile profile = profile(db, recording);
      recording.beforeOpen = this::stallUntilInterrupted;
      Running<ProfileResult> running = profile.start();
      reached.await();

      running.cancel();

      interrupted.await();
      assertThat(running.future()).isCancelled();
      recording.beforeOpen = location -> {};
      assertThat(profile.run().tables().get(0).rowCount()).isEqualTo(2);
    }
  }

  @Test
  void runHonoursAnInterrupt(TestDatabase db) {
    try (Recording recording = new Recording(db)) {
      Profile profile = profile(db, recording);
      Thread caller = Thread.currentThread();
      recording.beforeOpen =
          location -> {
            caller.interrupt();
            stallUntilInterrupted(location);
          };

      assertThatThrownBy(profile::run).hasMessage("The run was cancelled.");
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void closingTheConnectionEndsItsJobs(TestDatabase db) throws InterruptedException {
    Recording recording = new Recording(db);
    recording.beforeOpen = this::stallUntilInterrupted;
    Running<ProfileResult> running = profile(db, recording).start();
    reached.await();

    recording.close();

    assertThatThrownBy(running.future()::join)
        .cause()
        .extracting("code")
        .isEqualTo(ErrorCode.CANCELLED);
    assertThatThrownBy(recording.hive::databases).hasMessage("The connection is closed.");
  }
}
