"""Delta and Iceberg, by path and by name, as input and as output."""

import pytest
from services import QUICK


@pytest.mark.parametrize(("kind", "catalog"), [("delta", "default"), ("iceberg", "lake.shop")])
def test_a_table_is_read_and_written_at_its_current_version(spark, localsvm, tmp_path, kind, catalog):
    name, model, folder = f"{catalog}.sales", tmp_path / "model", str(tmp_path / "scored")
    # The version that is replaced has the opposite slope.
    for slope in (-3, 3):
        rows = spark.range(300).selectExpr("sin(id) AS x", f"{slope} * sin(id) AS label")
        rows.writeTo(name).using(kind).createOrReplace()
    path = spark.sql(f"DESCRIBE EXTENDED {name}").where("col_name = 'Location'").first()[1]

    trained = localsvm("train", "--input", path, "--test", f"table:{name}", "--model", model, *QUICK)
    assert (trained["rows"], trained["test"]["rows"]) == (300, 300)
    assert trained["test"]["r2"] > 0.99

    predict = ("predict", "--model", model, "--input", f"table:{name}", "--output")
    localsvm(*predict, folder, "--output-format", kind)
    assert "--overwrite" in localsvm(*predict, folder, code=2)
    localsvm(*predict, folder, "--overwrite")
    assert spark.read.format(kind).load(folder).where("abs(prediction - label) < 0.3").count() == 300

    localsvm(*predict, f"table:{catalog}.scored", "--output-format", kind)
    # Over its own input, and in the format that it has.
    localsvm(*predict, f"table:{name}", "--overwrite")
    for table in (f"{catalog}.scored", name):
        # The command ran in a copy of the session, and Iceberg caches a table in each.
        spark.catalog.refreshTable(table)
        assert spark.table(table).where("abs(prediction - label) < 0.3").count() == 300
        assert spark.sql(f"DESCRIBE EXTENDED {table}").where("col_name = 'Provider'").first()[1] == kind
