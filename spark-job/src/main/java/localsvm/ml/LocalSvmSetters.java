package localsvm.ml;

import localsvm.core.settings.Catalog;

/** The chained setters of both estimators. Each refuses a value out of range at once. */
public interface LocalSvmSetters<E extends LocalSvmSetters<E>> extends LocalSvmParams {
    default E setWeightCol(String value) {
        set(weightCol(), value);
        return SettingParams.self(this);
    }

    default E setIdCol(String value) {
        set(idCol(), value);
        return SettingParams.self(this);
    }

    default E setLoss(String value) {
        return SettingParams.set(this, Catalog.LOSS, value);
    }

    default E setEpsilon(double value) {
        return SettingParams.set(this, Catalog.EPSILON, value);
    }

    default E setDelta(double value) {
        return SettingParams.set(this, Catalog.DELTA, value);
    }

    default E setTau(double value) {
        return SettingParams.set(this, Catalog.TAU, value);
    }

    default E setC1(double value) {
        return SettingParams.set(this, Catalog.C1, value);
    }

    default E setC2(double value) {
        return SettingParams.set(this, Catalog.C2, value);
    }

    default E setKernel(String value) {
        return SettingParams.set(this, Catalog.KERNEL, value);
    }

    default E setDegree(int value) {
        return SettingParams.set(this, Catalog.DEGREE, value);
    }

    default E setCoef0(double value) {
        return SettingParams.set(this, Catalog.COEF0, value);
    }

    default E setGamma(double value) {
        return SettingParams.set(this, Catalog.GAMMA, value);
    }

    default E setGammaGrid(double[] value) {
        return SettingParams.set(this, Catalog.GAMMA_GRID, value);
    }

    default E setRegParam(double value) {
        return SettingParams.set(this, Catalog.LAMBDA, value);
    }

    default E setRegParamGrid(double[] value) {
        return SettingParams.set(this, Catalog.LAMBDA_GRID, value);
    }

    default E setRegSchedule(double[] value) {
        return SettingParams.set(this, Catalog.LAMBDA_SCHEDULE, value);
    }

    default E setMaxShift(double value) {
        return SettingParams.set(this, Catalog.MAX_SHIFT, value);
    }

    default E setRegionalizer(String value) {
        return SettingParams.set(this, Catalog.REGIONALIZER, value);
    }

    default E setRegionSize(int value) {
        return SettingParams.set(this, Catalog.REGION_SIZE, value);
    }

    default E setNumRegions(int value) {
        return SettingParams.set(this, Catalog.REGIONS, value);
    }

    default E setOverlap(double value) {
        return SettingParams.set(this, Catalog.OVERLAP, value);
    }

    default E setWeighting(String value) {
        return SettingParams.set(this, Catalog.WEIGHTING, value);
    }

    default E setScaling(String value) {
        return SettingParams.set(this, Catalog.SCALING, value);
    }

    default E setMetric(String value) {
        return SettingParams.set(this, Catalog.METRIC, value);
    }

    default E setEffort(double value) {
        return SettingParams.set(this, Catalog.EFFORT, value);
    }

    default E setQuantiles(double[] value) {
        return SettingParams.set(this, Catalog.QUANTILES, value);
    }

    default E setIntervalLevel(double value) {
        return SettingParams.set(this, Catalog.INTERVAL, value);
    }

    default E setClassWeights(String value) {
        return SettingParams.set(this, Catalog.CLASS_WEIGHTS, value);
    }

    default E setTol(double value) {
        return SettingParams.set(this, Catalog.TOL, value);
    }

    default E setMaxIter(int value) {
        return SettingParams.set(this, Catalog.MAX_ITER, value);
    }

    default E setSeed(long value) {
        return SettingParams.set(this, Catalog.SEED, value);
    }

    default E setKeepRows(boolean value) {
        return SettingParams.set(this, Catalog.KEEP_ROWS, value);
    }

    default E setCheckpointDir(String value) {
        return SettingParams.set(this, Catalog.CHECKPOINT, value);
    }
}
