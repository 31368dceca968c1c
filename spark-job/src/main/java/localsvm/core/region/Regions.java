package localsvm.core.region;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The regions, numbered from left to right, and their weighting. */
public record Regions(Node root, Weighting weighting) implements Serializable {
    /** One split on a region's path, and the region's side of it. */
    public record Side(Split split, boolean left) {}

    public int count() {
        return root.regions();
    }

    public Router router() {
        return new Router(this);
    }

    /** The splits from the root down to a region. */
    public List<Side> path(int region) {
        List<Side> path = new ArrayList<>();
        descend(region, path::add);
        return path;
    }

    public double band(int region) {
        return descend(region, side -> {}).band();
    }

    private Node descend(int region, Consumer<Side> visit) {
        Node node = root;
        int index = region;
        while (node instanceof Node.Fork fork) {
            boolean left = index < fork.left().regions();
            visit.accept(new Side(fork.split(), left));
            index -= left ? 0 : fork.left().regions();
            node = left ? fork.left() : fork.right();
        }
        return node;
    }

    /** These regions, with some of them replaced by subtrees. */
    public Regions grafted(Map<Integer, Node> subtrees) {
        return new Regions(graft(root, 0, subtrees), weighting);
    }

    private static Node graft(Node node, int first, Map<Integer, Node> subtrees) {
        if (node instanceof Node.Fork fork) {
            return Node.Fork.of(
                    fork.split(),
                    graft(fork.left(), first, subtrees),
                    graft(fork.right(), first + fork.left().regions(), subtrees));
        }
        return subtrees.getOrDefault(first, node);
    }
}
