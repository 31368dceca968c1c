"""The params of the estimators and their models. A test holds them equal to Java's."""

from pyspark.ml.param import Params

from localsvm.ml._declare import flag, getter, integer, number, numbers, setter, text

# What getters and explainParams show. A fit uses the defaults in Java's settings catalog.
DEFAULTS = {
    "loss": "logistic",
    "epsilon": 0.1,
    "delta": 1.0,
    "tau": 0.5,
    "c1": 1.0,
    "c2": 2.0,
    "kernel": "laplacian",
    "degree": 2,
    "coef0": 1.0,
    "regionalizer": "kmeans",
    "regionSize": 1000,
    "overlap": 0.5,
    "weighting": "smooth",
    "scaling": "robust",
    "metric": "auto",
    "effort": 1.0,
    "tol": 1e-3,
    "maxIter": 5000,
    "seed": 0,
    "keepRows": True,
}


class LocalSvmParams(Params):
    """What the estimators and their models share. A getter of a param with no value raises KeyError, as in PySpark."""

    weightCol = text("weightCol", "The column of row weights. If unset or empty, each row counts once.")
    idCol = text("idCol", "The column that names each row in diagnostics. If unset or empty, its position does.")
    loss = text("loss", "The loss. Classification takes logistic or hinge, and regression any but hinge.")
    epsilon = number("epsilon", "Half the width of the epsilon-insensitive loss's tube, in scaled label units.")
    delta = number("delta", "Where the Huber loss turns linear, in scaled label units.")
    tau = number("tau", "The level of the pinball or expectile loss.")
    c1 = number("c1", "The asymmetric logistic loss's slope where the prediction is far too high.")
    c2 = number("c2", "The sum of the asymmetric logistic loss's two slopes; it must exceed c1.")
    kernel = text(
        "kernel", "laplacian, gaussian, linear or polynomial. Of several, with commas, each region picks one."
    )
    degree = integer("degree", "The polynomial kernel's degree.")
    coef0 = number("coef0", "The polynomial kernel's constant.")
    gamma = number("gamma", "Fixes the kernel's gamma, which each region otherwise tunes.")
    gammaGrid = numbers("gammaGrid", "The grid from which each region picks its gamma.")
    regParam = number("regParam", "Fixes the regularisation lambda, which each region otherwise tunes.")
    regParamGrid = numbers("regParamGrid", "The grid from which each region picks its lambda.")
    regSchedule = numbers("regSchedule", "[C, P] sets lambda = C * n^(-P) in a region of n rows.")
    maxShift = number("maxShift", "Guarantees that one added row moves no prediction, or raw score, by more than this.")
    regionalizer = text("regionalizer", "How regions are cut: kmeans, or tree, whose regions read as rules.")
    regionSize = integer("regionSize", "The distinct rows that a region owns, on average at most.")
    numRegions = integer("numRegions", "The number of regions, in place of their size; 1 is one global machine.")
    overlap = number("overlap", "The rows that a region borrows from its neighbours, as a share of its own.")
    weighting = text("weighting", "How overlapping regions are blended: smooth, uniform or nearest.")
    scaling = text("scaling", "robust, standard, minmax, or none, which leaves features and labels as they are.")
    metric = text("metric", "Where a metric is learned: global, local (per region), auto (both) or none.")
    effort = number("effort", "Trades time for accuracy: multiplies the steps spent on learning the metric.")
    quantiles = numbers("quantiles", "Regression: adds a quantile_<level> column for each level.")
    intervalLevel = number("intervalLevel", "Regression: adds lower and upper, which hold this share of new labels.")
    classWeights = text("classWeights", "Classification: balanced, or pairs such as yes=5,no=1.")
    tol = number("tol", "Bounds each final fit's duality gap.")
    maxIter = integer("maxIter", "The most passes over a region's rows that a final fit may take.")
    seed = integer("seed", "Seeds the samples and the folds.")
    keepRows = flag("keepRows", "Whether the model keeps its rows, which influence, explain and outliers need.")
    checkpointDir = text("checkpointDir", "Where finished regions are kept, so that a killed job resumes.")

    getWeightCol = getter(weightCol)
    getIdCol = getter(idCol)
    getLoss = getter(loss)
    getEpsilon = getter(epsilon)
    getDelta = getter(delta)
    getTau = getter(tau)
    getC1 = getter(c1)
    getC2 = getter(c2)
    getKernel = getter(kernel)
    getDegree = getter(degree)
    getCoef0 = getter(coef0)
    getGamma = getter(gamma)
    getGammaGrid = getter(gammaGrid)
    getRegParam = getter(regParam)
    getRegParamGrid = getter(regParamGrid)
    getRegSchedule = getter(regSchedule)
    getMaxShift = getter(maxShift)
    getRegionalizer = getter(regionalizer)
    getRegionSize = getter(regionSize)
    getNumRegions = getter(numRegions)
    getOverlap = getter(overlap)
    getWeighting = getter(weighting)
    getScaling = getter(scaling)
    getMetric = getter(metric)
    getEffort = getter(effort)
    getQuantiles = getter(quantiles)
    getIntervalLevel = getter(intervalLevel)
    getClassWeights = getter(classWeights)
    getTol = getter(tol)
    getMaxIter = getter(maxIter)
    getSeed = getter(seed)
    getKeepRows = getter(keepRows)
    getCheckpointDir = getter(checkpointDir)

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(**DEFAULTS)


class LocalSvmSetters(LocalSvmParams):
    """The chained setters of both estimators. Java checks each value's range when the fit starts."""

    setWeightCol = setter(LocalSvmParams.weightCol)
    setIdCol = setter(LocalSvmParams.idCol)
    setLoss = setter(LocalSvmParams.loss)
    setEpsilon = setter(LocalSvmParams.epsilon)
    setDelta = setter(LocalSvmParams.delta)
    setTau = setter(LocalSvmParams.tau)
    setC1 = setter(LocalSvmParams.c1)
    setC2 = setter(LocalSvmParams.c2)
    setKernel = setter(LocalSvmParams.kernel)
    setDegree = setter(LocalSvmParams.degree)
    setCoef0 = setter(LocalSvmParams.coef0)
    setGamma = setter(LocalSvmParams.gamma)
    setGammaGrid = setter(LocalSvmParams.gammaGrid)
    setRegParam = setter(LocalSvmParams.regParam)
    setRegParamGrid = setter(LocalSvmParams.regParamGrid)
    setRegSchedule = setter(LocalSvmParams.regSchedule)
    setMaxShift = setter(LocalSvmParams.maxShift)
    setRegionalizer = setter(LocalSvmParams.regionalizer)
    setRegionSize = setter(LocalSvmParams.regionSize)
    setNumRegions = setter(LocalSvmParams.numRegions)
    setOverlap = setter(LocalSvmParams.overlap)
    setWeighting = setter(LocalSvmParams.weighting)
    setScaling = setter(LocalSvmParams.scaling)
    setMetric = setter(LocalSvmParams.metric)
    setEffort = setter(LocalSvmParams.effort)
    setQuantiles = setter(LocalSvmParams.quantiles)
    setIntervalLevel = setter(LocalSvmParams.intervalLevel)
    setClassWeights = setter(LocalSvmParams.classWeights)
    setTol = setter(LocalSvmParams.tol)
    setMaxIter = setter(LocalSvmParams.maxIter)
    setSeed = setter(LocalSvmParams.seed)
    setKeepRows = setter(LocalSvmParams.keepRows)
    setCheckpointDir = setter(LocalSvmParams.checkpointDir)
