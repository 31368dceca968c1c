package localsvm.core.data;

import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Work that may run Spark jobs while the driver does something else. It has a new thread, which unlike a pool's inherits the
 * caller's job group and scheduler pool.
 */
public final class Background<T> implements AutoCloseable {
    private final FutureTask<T> task;
    private final Consumer<T> release;

    private Background(FutureTask<T> task, Consumer<T> release) {
        this.task = task;
        this.release = release;
    }

    public static <T> Background<T> start(Supplier<T> work) {
        return start(work, result -> {});
    }

    /** The same, for a result that closing is to release. */
    public static <T> Background<T> start(Supplier<T> work, Consumer<T> release) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread thread = new Thread(task, "localsvm-background");
        thread.setDaemon(true);
        thread.start();
        return new Background<>(task, release);
    }

    /** Waits for the result, and throws what the work threw. */
    public T join() {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw Background.<RuntimeException>undeclared(Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Background.<RuntimeException>undeclared(e);
        }
    }

    /** Waits too, so that no job outlives a fit that failed. An interrupted caller does not wait. */
    @Override
    public void close() {
        try {
            release.accept(task.get());
        } catch (ExecutionException e) {
            // Either join has thrown it, or the caller has a failure of its own.
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
        }
    }

    /** Scala throws the checked SparkException without declaring it, and this passes it on the same way. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> RuntimeException undeclared(Throwable failure) throws E {
        throw (E) failure;
    }
}
