"""The command line's column encoder, as a stage."""

from typing import Any

from pyspark.ml.param import Params

from localsvm.ml._declare import getter, setter, text, texts
from localsvm.ml._stage import EstimatorStage, ModelStage


class ColumnEncoderParams(Params):
    """What the encoder and its model share. A test holds them equal to Java's."""

    inputCols = texts("inputCols", "The columns to learn from; if empty, all but the label and identifiers.")
    ignoreCols = texts("ignoreCols", "Columns to leave out.")
    categoricalCols = texts("categoricalCols", "Columns to read as categories even if they hold numbers.")
    labelCol = text("labelCol", "The column to predict, of any type.")
    weightCol = text("weightCol", "The column of row weights, which is no feature; empty for none.")
    idCol = text("idCol", "The column that names each row, which is no feature; empty for none.")
    groupCol = text("groupCol", "The column whose rows of one value are held out together; empty for none.")
    timeCol = text("timeCol", "The column by which held-out rows are the later ones; empty for none.")
    exposureCol = text("exposureCol", "The column over which the label is a total; empty for none.")
    task = text("task", "classification, regression, or auto to tell from the label.")
    dateFormat = text("dateFormat", "day-first, month-first or a pattern, for dates in text; empty to tell from them.")
    featuresCol = text("featuresCol", "The output column of feature vectors.")
    indexedLabelCol = text("indexedLabelCol", "The output column of the label: its class's index, or its value.")

    getInputCols = getter(inputCols)
    getIgnoreCols = getter(ignoreCols)
    getCategoricalCols = getter(categoricalCols)
    getLabelCol = getter(labelCol)
    getWeightCol = getter(weightCol)
    getIdCol = getter(idCol)
    getGroupCol = getter(groupCol)
    getTimeCol = getter(timeCol)
    getExposureCol = getter(exposureCol)
    getTask = getter(task)
    getDateFormat = getter(dateFormat)
    getFeaturesCol = getter(featuresCol)
    getIndexedLabelCol = getter(indexedLabelCol)

    # Only these may change after the fit.
    setDateFormat = setter(dateFormat)
    setFeaturesCol = setter(featuresCol)
    setIndexedLabelCol = setter(indexedLabelCol)

    def __init__(self) -> None:
        super().__init__()
        self._setDefault(
            inputCols=[],
            ignoreCols=[],
            categoricalCols=[],
            labelCol="label",
            weightCol="",
            idCol="",
            groupCol="",
            timeCol="",
            exposureCol="",
            task="auto",
            dateFormat="",
            featuresCol="features",
            indexedLabelCol="indexedLabel",
        )


class ColumnEncoderModel(ModelStage, ColumnEncoderParams):
    """A fitted ColumnEncoder. It adds the features and, when the data has the label column, the label as a double."""

    @property
    def classes(self) -> list[str]:
        """The classes in the order of their indices; none for a regression."""
        return list(self._call_own("classes"))

    def describe(self) -> list[str]:
        """A line for each column: how it is read, or why it is ignored."""
        return list(self._call_own("describe"))


class ColumnEncoder(EstimatorStage[ColumnEncoderModel], ColumnEncoderParams):
    """Learns how to turn a raw table, with text, dates and missing cells, into features and a numeric label.

    Each param is a keyword argument; explainParams() lists them.
    """

    setInputCols = setter(ColumnEncoderParams.inputCols)
    setIgnoreCols = setter(ColumnEncoderParams.ignoreCols)
    setCategoricalCols = setter(ColumnEncoderParams.categoricalCols)
    setLabelCol = setter(ColumnEncoderParams.labelCol)
    setWeightCol = setter(ColumnEncoderParams.weightCol)
    setIdCol = setter(ColumnEncoderParams.idCol)
    setGroupCol = setter(ColumnEncoderParams.groupCol)
    setTimeCol = setter(ColumnEncoderParams.timeCol)
    setExposureCol = setter(ColumnEncoderParams.exposureCol)
    setTask = setter(ColumnEncoderParams.task)

    def _create_model(self, java_model: Any) -> ColumnEncoderModel:
        return ColumnEncoderModel(java_model)
