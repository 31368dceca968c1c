package localsvm.core.model;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import localsvm.core.data.FeatureSchema;
import localsvm.core.features.FeatureMap;
import localsvm.core.region.Regionalizer;
import localsvm.core.region.Regions;
import localsvm.core.region.Split;
import org.jspecify.annotations.Nullable;

/** A tree region as a rule on the user's own columns, its band included. */
public final class RegionRules {
    private static final int DIGITS = 5;

    private RegionRules() {}

    /** The rule, or null for k-means regions, whose borders are slanted. */
    public static @Nullable String of(Plan plan, int region) {
        if (plan.settings().regionalizer() != Regionalizer.TREE) {
            return null;
        }
        double band = plan.regions().band(region);
        Map<Integer, List<Regions.Side>> byCoordinate = new LinkedHashMap<>();
        for (Regions.Side side : plan.regions().path(region)) {
            int coordinate = side.split() instanceof Split.Axis axis
                    ? axis.coordinate()
                    : ((Split.Category) side.split()).coordinate();
            byCoordinate.computeIfAbsent(coordinate, key -> new ArrayList<>()).add(side);
        }
        List<String> conditions = new ArrayList<>();
        byCoordinate.forEach(
                (coordinate, sides) -> (coordinate < plan.features().axes()
                                ? range(plan.features(), coordinate, sides, band)
                                : members(plan, coordinate, sides, band))
                        .ifPresent(conditions::add));
        return conditions.isEmpty() ? "all rows" : String.join(" and ", conditions);
    }

    private static Optional<String> range(FeatureMap features, int coordinate, List<Regions.Side> sides, double band) {
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        for (Regions.Side side : sides) {
            double threshold = ((Split.Axis) side.split()).threshold();
            if (side.left()) {
                high = Math.min(high, features.featureValue(coordinate, threshold + band));
            } else {
                low = Math.max(low, features.featureValue(coordinate, threshold - band));
            }
        }
        String name = features.feature(coordinate).name();
        double unit = features.scaler().scale()[coordinate];
        if (Double.isInfinite(low)) {
            return Double.isInfinite(high) ? Optional.empty() : Optional.of(name + " <= " + plain(high, unit));
        }
        return Optional.of(
                Double.isInfinite(high)
                        ? name + " >= " + plain(low, unit)
                        : plain(low, unit) + " <= " + name + " <= " + plain(high, unit));
    }

    private static Optional<String> members(Plan plan, int coordinate, List<Regions.Side> sides, double band) {
        FeatureSchema.Feature feature = plan.features().feature(coordinate);
        double[] point = new double[plan.space().width()];
        List<String> inside = new ArrayList<>();
        for (int k = 0; k < feature.categories().size(); k++) {
            point[coordinate] = k;
            if (sides.stream()
                    .allMatch(side -> (side.left() ? 1 : -1) * side.split().margin(point, 0) <= band)) {
                inside.add(feature.categories().get(k));
            }
        }
        return inside.size() == feature.categories().size()
                ? Optional.empty()
                : Optional.of(feature.name() + " in {" + String.join(", ", inside) + "}");
    }

    /** Rounded against the column's spread, so that a timestamp keeps the digits that matter. */
    private static String plain(double value, double unit) {
        int decimals = DIGITS - (int) Math.floor(Math.log10(unit));
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
