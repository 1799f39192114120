package dev.propolis.storage.hadoop.isolated;

import org.jspecify.annotations.Nullable;

/** What {@code PrivateHadoop} gives some Hadoop classes in place of those with JVM-wide effects. */
public final class StandIns {
  private StandIns() {}

  /** For {@code KerberosPrincipal}, which would append the JVM's default realm. */
  public record Principal(String getName, int nameType) {}

  /** For {@code ShutdownHookManager}. Hadoop adds no hook while it believes a shutdown is on. */
  public static final class ShutdownHooks {
    private ShutdownHooks() {}

    public static ShutdownHooks get() {
      return new ShutdownHooks();
    }

    public boolean isShutdownInProgress() {
      return true;
    }

    public void addShutdownHook(Runnable hook, int priority) {}
  }

  /** For {@code System}. Hadoop then uses its Java checksums and ciphers. */
  public static final class NoNativeCode {
    private NoNativeCode() {}

    @SuppressWarnings("DoNotCallSuggester") // Only Hadoop calls it, and expects this.
    public static void loadLibrary(String name) {
      throw new UnsatisfiedLinkError(name + " is left to the host");
    }

    public static @Nullable String getProperty(String key) {
      return System.getProperty(key);
    }
  }
}
