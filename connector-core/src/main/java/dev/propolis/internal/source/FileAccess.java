package dev.propolis.internal.source;

import dev.propolis.storage.Storage;
import java.util.concurrent.ExecutorService;

/** The part of a {@link Warehouse} that reading files takes. */
record FileAccess(
    Storage storage, ReadSettings settings, ExecutorService waiting, ExecutorService fetching) {}
