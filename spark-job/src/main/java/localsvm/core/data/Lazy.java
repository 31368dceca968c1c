package localsvm.core.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Iterators that compute one element at a time, so that a task never holds a whole partition. */
public final class Lazy {
    private Lazy() {}

    /** Calls {@code next} until it gives null. */
    public static <T> Iterator<T> generate(Supplier<@Nullable T> next) {
        return new Iterator<>() {
            private @Nullable T ahead;

            @Override
            public boolean hasNext() {
                if (ahead == null) {
                    ahead = next.get();
                }
                return ahead != null;
            }

            @Override
            public T next() {
                T element = hasNext() ? ahead : null;
                if (element == null) {
                    throw new NoSuchElementException();
                }
                ahead = null;
                return element;
            }
        };
    }

    public static <A, B> Iterator<B> flatMap(Iterator<A> source, Function<A, Iterator<B>> expand) {
        return generate(new Supplier<@Nullable B>() {
            private Iterator<B> current = Collections.emptyIterator();

            @Override
            public @Nullable B get() {
                while (!current.hasNext() && source.hasNext()) {
                    current = expand.apply(source.next());
                }
                return current.hasNext() ? current.next() : null;
            }
        });
    }

    public static <A, B> Iterator<B> map(Iterator<A> source, Function<A, B> convert) {
        return generate(() -> source.hasNext() ? convert.apply(source.next()) : null);
    }

    /** Lists of at most {@code size} elements. */
    public static <T> Iterator<List<T>> batches(Iterator<T> source, int size) {
        return generate(() -> {
            List<T> batch = new ArrayList<>();
            while (batch.size() < size && source.hasNext()) {
                batch.add(source.next());
            }
            return batch.isEmpty() ? null : batch;
        });
    }

    /** Each run of consecutive elements with equal keys. */
    public static <T, K> Iterator<List<T>> runs(Iterator<T> source, Function<T, K> key) {
        List<T> started = new ArrayList<>();
        return generate(() -> {
            List<T> run = new ArrayList<>(started);
            started.clear();
            while (started.isEmpty() && source.hasNext()) {
                T element = source.next();
                (run.isEmpty() || key.apply(element).equals(key.apply(run.get(0))) ? run : started).add(element);
            }
            return run.isEmpty() ? null : run;
        });
    }
}
