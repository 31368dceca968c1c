package localsvm.ml;

import localsvm.core.settings.Catalog;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The params that the estimators and their models share. Each is declared in the settings catalog; Spark finds a param
 * by a public method of its name. A getter of a param that has no value throws, as in Spark.
 */
public interface LocalSvmParams extends Params {
    default Param<String> weightCol() {
        return new Param<>(uid(), "weightCol", "The column of row weights. If unset or empty, each row counts once.");
    }

    default String getWeightCol() {
        return getOrDefault(weightCol());
    }

    default Param<String> idCol() {
        return new Param<>(
                uid(),
                "idCol",
                "The column that names each row in diagnostics. If unset or empty, its position from 0 does.");
    }

    default String getIdCol() {
        return getOrDefault(idCol());
    }

    default Param<String> loss() {
        return SettingParams.text(this, Catalog.LOSS);
    }

    default String getLoss() {
        return SettingParams.get(this, Catalog.LOSS);
    }

    default DoubleParam epsilon() {
        return SettingParams.number(this, Catalog.EPSILON);
    }

    default double getEpsilon() {
        return SettingParams.get(this, Catalog.EPSILON);
    }

    default DoubleParam delta() {
        return SettingParams.number(this, Catalog.DELTA);
    }

    default double getDelta() {
        return SettingParams.get(this, Catalog.DELTA);
    }

    default DoubleParam tau() {
        return SettingParams.number(this, Catalog.TAU);
    }

    default double getTau() {
        return SettingParams.get(this, Catalog.TAU);
    }

    default DoubleParam c1() {
        return SettingParams.number(this, Catalog.C1);
    }

    default double getC1() {
        return SettingParams.get(this, Catalog.C1);
    }

    default DoubleParam c2() {
        return SettingParams.number(this, Catalog.C2);
    }

    default double getC2() {
        return SettingParams.get(this, Catalog.C2);
    }

    default Param<String> kernel() {
        return SettingParams.text(this, Catalog.KERNEL);
    }

    default String getKernel() {
        return SettingParams.get(this, Catalog.KERNEL);
    }

    default IntParam degree() {
        return SettingParams.integer(this, Catalog.DEGREE);
    }

    default int getDegree() {
        return SettingParams.get(this, Catalog.DEGREE);
    }

    default DoubleParam coef0() {
        return SettingParams.number(this, Catalog.COEF0);
    }

    default double getCoef0() {
        return SettingParams.get(this, Catalog.COEF0);
    }

    default DoubleParam gamma() {
        return SettingParams.number(this, Catalog.GAMMA);
    }

    default double getGamma() {
        return SettingParams.get(this, Catalog.GAMMA);
    }

    default DoubleArrayParam gammaGrid() {
        return SettingParams.numbers(this, Catalog.GAMMA_GRID);
    }

    default double[] getGammaGrid() {
        return SettingParams.get(this, Catalog.GAMMA_GRID);
    }

    default DoubleParam regParam() {
        return SettingParams.number(this, Catalog.LAMBDA);
    }

    default double getRegParam() {
        return SettingParams.get(this, Catalog.LAMBDA);
    }

    default DoubleArrayParam regParamGrid() {
        return SettingParams.numbers(this, Catalog.LAMBDA_GRID);
    }

    default double[] getRegParamGrid() {
        return SettingParams.get(this, Catalog.LAMBDA_GRID);
    }

    default DoubleArrayParam regSchedule() {
        return SettingParams.numbers(this, Catalog.LAMBDA_SCHEDULE);
    }

    default double[] getRegSchedule() {
        return SettingParams.get(this, Catalog.LAMBDA_SCHEDULE);
    }

    default DoubleParam maxShift() {
        return SettingParams.number(this, Catalog.MAX_SHIFT);
    }

    default double getMaxShift() {
        return SettingParams.get(this, Catalog.MAX_SHIFT);
    }

    default Param<String> regionalizer() {
        return SettingParams.text(this, Catalog.REGIONALIZER);
    }

    default String getRegionalizer() {
        return SettingParams.get(this, Catalog.REGIONALIZER);
    }

    default IntParam regionSize() {
        return SettingParams.integer(this, Catalog.REGION_SIZE);
    }

    default int getRegionSize() {
        return SettingParams.get(this, Catalog.REGION_SIZE);
    }

    default IntParam numRegions() {
        return SettingParams.integer(this, Catalog.REGIONS);
    }

    default int getNumRegions() {
        return SettingParams.get(this, Catalog.REGIONS);
    }

    default DoubleParam overlap() {
        return SettingParams.number(this, Catalog.OVERLAP);
    }

    default double getOverlap() {
        return SettingParams.get(this, Catalog.OVERLAP);
    }

    default Param<String> weighting() {
        return SettingParams.text(this, Catalog.WEIGHTING);
    }

    default String getWeighting() {
        return SettingParams.get(this, Catalog.WEIGHTING);
    }

    default Param<String> scaling() {
        return SettingParams.text(this, Catalog.SCALING);
    }

    default String getScaling() {
        return SettingParams.get(this, Catalog.SCALING);
    }

    default Param<String> metric() {
        return SettingParams.text(this, Catalog.METRIC);
    }

    default String getMetric() {
        return SettingParams.get(this, Catalog.METRIC);
    }

    default DoubleParam effort() {
        return SettingParams.number(this, Catalog.EFFORT);
    }

    default double getEffort() {
        return SettingParams.get(this, Catalog.EFFORT);
    }

    default DoubleArrayParam quantiles() {
        return SettingParams.numbers(this, Catalog.QUANTILES);
    }

    default double[] getQuantiles() {
        return SettingParams.get(this, Catalog.QUANTILES);
    }

    default DoubleParam intervalLevel() {
        return SettingParams.number(this, Catalog.INTERVAL);
    }

    default double getIntervalLevel() {
        return SettingParams.get(this, Catalog.INTERVAL);
    }

    default Param<String> classWeights() {
        return SettingParams.text(this, Catalog.CLASS_WEIGHTS);
    }

    default String getClassWeights() {
        return SettingParams.get(this, Catalog.CLASS_WEIGHTS);
    }

    default DoubleParam tol() {
        return SettingParams.number(this, Catalog.TOL);
    }

    default double getTol() {
        return SettingParams.get(this, Catalog.TOL);
    }

    default IntParam maxIter() {
        return SettingParams.integer(this, Catalog.MAX_ITER);
    }

    default int getMaxIter() {
        return SettingParams.get(this, Catalog.MAX_ITER);
    }

    default LongParam seed() {
        return SettingParams.whole(this, Catalog.SEED);
    }

    default long getSeed() {
        return SettingParams.get(this, Catalog.SEED);
    }

    default BooleanParam keepRows() {
        return SettingParams.flag(this, Catalog.KEEP_ROWS);
    }

    default boolean getKeepRows() {
        return SettingParams.get(this, Catalog.KEEP_ROWS);
    }

    default Param<String> checkpointDir() {
        return SettingParams.text(this, Catalog.CHECKPOINT);
    }

    default String getCheckpointDir() {
        return SettingParams.get(this, Catalog.CHECKPOINT);
    }
}
