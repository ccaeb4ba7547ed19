import io
import os
from contextlib import suppress

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benign_sym import InputError, Spectrum, limits, simulate

FUZZ = settings(max_examples=int(os.getenv("FUZZ_EXAMPLES", 200)), derandomize=True, deadline=None)
LISTED = ([1250.5, 3, 0.0625], [1, 1, 1])
COUNTED = ([1250.5, 3, 0.0625], [2, 40, 20000])


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("spectra") / "eig.csv"

    def read(content):
        if isinstance(content, np.ndarray):
            content = saved(np.save, content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Spectrum.from_file(path)

    return read


def saved(save, array, **options):
    file = io.BytesIO()
    save(file, array, **options)
    return file.getvalue()


def blocks(spectrum):
    return spectrum.values.tolist(), spectrum.counts.tolist()


series = pandas.Series([3, 0.0625, 1250.5])
frame = pandas.DataFrame({"eig": COUNTED[0], "count": COUNTED[1]})


@pytest.mark.parametrize(
    "content",
    [
        "3\n1250.5\n\n6.25e-2",
        "3\r1250.5\r0.0625\r",
        "Eigenvalues of run 7, 2024\n\neigenvalue\n3\n1250.5 # the largest\n0.0625\n",
        "2024 survey\n3\n1250.5\n0.0625\n",
        "\ufeff3\r\n1250,5\r\n0,0625\r\n",
        "Messung;;\n;;\nNr;Eigenwert;\n1;1.250,5;\n2;3;\n3;0,0625;\n",
        'eig\n"1,250.5"\n3\n0.0625\n',
        "Größe\n3\n1250.5\n0.0625".encode("cp1252"),
        "eig\r\n3\r\n1250.5\r\n0.0625\r\n".encode("utf-16"),
        "[1250.5, 3, 0.0625]",
        "1250.5 3 0.0625",
        '"","x"\n"1",1250.5\n"2",3\n"3",0.0625\n',
        "component,eigenvalue,cumulative\nPC1,1250.5,0.9\nPC2,3,0.99\nPC3,0.0625,1.0\n",
        "eig,remarks\n1250.5,large\n3,\n0.0625,\n",
        "1250.5,\n3,\n0.0625,\n",
        "1 1250.5\n2 3\n3 0.0625\n",
        saved(np.savetxt, series, header="eigenvalues of my data\nn = 100"),
        series.to_csv(),
        series.to_csv(header=False),
        series.to_csv(index=False),
        series.sort_values().to_csv(sep=";", decimal=","),
        series.rename("eig").to_csv(sep="\t"),
        series.rename("eig").reset_index().to_csv(),
        series.to_numpy(),
        series.to_numpy(dtype=complex)[:, None],
        np.diag(series),
    ],
    ids=lambda content: ascii(content)[:40],
)
def test_one_column(read, content):
    assert blocks(read(content)) == LISTED


@pytest.mark.parametrize(
    "content",
    [
        "3,40\n1250.5,2\n0.0625,2e4",
        "count, eig\n40, 3\n2, 1250.5\n20000, 0.0625",
        "\ufeffMy data;\r\neig;count\r\n1250,5;2\r\n3;40\r\n0,0625;20.000\r\n",
        "My data;\n1250,5;2\n3;40\n0,0625;20000\n",
        "1250,5 2\n3 40\n0,0625 20000",
        saved(np.savetxt, frame, header="eig count"),
        saved(np.savetxt, frame.iloc[:, ::-1], header="count,eig", delimiter=","),
        frame.to_csv(),
        frame.to_csv(index=False, decimal=","),
        frame.to_csv(header=False),
        pandas.DataFrame(frame.to_numpy()).to_csv(),
        frame.to_numpy(),
    ],
    ids=lambda content: ascii(content)[:40],
)
def test_counts(read, content):
    assert blocks(read(content)) == COUNTED


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("eig,count\n1,5\n2,5", ([2, 1], [5, 5])),
        ("eig\n1,5\n2,5", ([2.5, 1.5], [1, 1])),
        (",eig\n0,5\n1,4", ([5, 4], [1, 1])),
        ("10000,3\n1,1000000000", ([10000, 1], [3, 10**9])),
        ("eig,count\n2,100", ([2], [100])),
        ("7", ([7], [1])),
    ],
)
def test_whole_numbers(read, content, expected):
    assert blocks(read(content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("4\n\n-0.5\n1", r":3: the eigenvalue -0.5 is negative"),
        ("1e20\n1\n-1", r":3: .*negative"),
        ("1e4\n-0.001", r":2: .*negative"),
        ("eig\n4\nNaN", ":3: nan is not finite"),
        ("#N/A\n4", ":1: '#N/A' is not a number"),
        ("1.2.3\n4", ":1: '1.2.3' is not a number"),
        ("eig\nabout 5\n4", ":2: 'about' is not a number"),
        ('eig\n""\n4', ":2: a value is missing"),
        (",eig\n0,\n1,\n", ":2: a value is missing"),
        ("eig,count\n4.5,\n2.5,\n", ":2: a value is missing"),
        ("0,1e-30\n1,1e-30", "ambiguous"),
        ("4,3\n1,1e9", "ambiguous"),
        ("eig,count\n4,1.5", ":2: the count 1.5"),
        ("4.5\n2.5,3\n1.5", ":2: "),
        ("2,5\n1,5", ":1: 2,5 is ambiguous"),
        ("1;5\n2;4\n3;1", ":1: .*ambiguous"),
        ("eig\n1,234\n567", ":2: 1,234 is ambiguous"),
        ("1.5,2.5,3.5\n4.5,5.5,6.5", ":1: .*ambiguous"),
        ("name,eig\na,4.5\nTotal,4.5", ":3: 'Total'"),
        ("0\n0", "no eigenvalue is positive"),
        ("", "no numbers"),
        ("eig,count", "no line of numbers"),
        (b"PK\x03\x04\x14\0\0\0\x08", "not text"),
        (np.array([1, np.nan]), r"\[1\] is nan"),
        (np.array([1, -2.0]), "entry 1"),
        (np.ones((5, 3)), "from_features"),
        (np.array([{}]), "cannot read"),
        (saved(np.save, np.ones(9))[:-8], "cannot read"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals_name_the_line_and_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("limit", ["TABLE_BYTES", "TABLE_CELLS"])
def test_large_files_are_refused(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match="save it as .npy"):
        read("1\n" * 200)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_round_off_of_both_signs_is_dropped_and_counted(read, dtype):
    X = np.random.default_rng(0).normal(size=(5, 60)).astype(dtype)
    spectrum = read(saved(np.savetxt, np.linalg.eigvalsh(X.T @ X)))
    assert (spectrum.p, spectrum.dropped) == (5, 55)
    assert "Dropped 55" in spectrum.notes[0]


def test_a_signal_stays_beside_its_eigenvalues(read):
    spectrum = read("1\n0\n4\n-1e-17")
    assert spectrum.aligned(theta=[5, 6, 7, 8])[1]["theta"].tolist() == [7, 5]
    with pytest.raises(InputError, match="mu is not 0"):
        spectrum.aligned(mu=[5, 6, 7, 8])


@FUZZ
@given(
    st.lists(
        st.tuples(
            st.floats(1e-30, 1e30)
            | st.integers(1, 2000).map(float)
            | st.floats(0.01, 9).map(lambda x: round(x, 3)),
            st.integers(1, 10**6),
        ),
        min_size=2,
        max_size=5,
    ),
    st.sampled_from([",.", ";,", ";.", "\t.", "\t,", ",,"]),
    st.sampled_from([None, "%.15g"]),
    st.sampled_from(["", "\ufeff", "Results of 3 May\n\n", "# notes\n"]),
    *[st.booleans()] * 3,
)
def test_what_pandas_writes_is_read_or_called_ambiguous(
    read, rows, marks, style, title, counted, header, index
):
    table = pandas.DataFrame(rows, columns=["eig", "count"]).iloc[:, : 1 + counted]
    options = {"header": header, "index": index, "float_format": style}
    text = table.to_csv(sep=marks[0], decimal=marks[1], **options)
    try:
        found = read(title + text)
    except InputError as error:
        assert "ambiguous" in str(error)
    else:
        truth = Spectrum(table["eig"], table.get("count"))
        assert found.values == pytest.approx(truth.values, rel=1e-14, abs=0)
        assert found.p == truth.p


PIECES = [*'0123456789.,;\t \n\n\n"#-e[]', "eig", "count", "nan", "1e999", "1e308", "\r", "²", ",0"]
ARRAY = saved(np.save, np.ones((2, 2)))
damaged = st.builds(
    lambda i, b: ARRAY[:i] + b + ARRAY[i + 1 :], st.integers(0, 160), st.binary(max_size=2)
)


@pytest.mark.filterwarnings("error")
@FUZZ
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.binary() | damaged)
def test_any_file_gives_a_spectrum_or_a_refusal(read, content):
    with suppress(InputError):
        values = read(content).values
        assert np.all((values > 0) & np.isfinite(values))


@pytest.mark.parametrize(
    "truth",
    [Spectrum.flat(1000), Spectrum.spiked(1000, 3, 100), Spectrum.power_law(1000, 1.5)],
    ids=["flat", "spiked", "power law"],
)
def test_features_from_few_rows_predict_the_true_variance(truth):
    eig = np.repeat(truth.values, truth.counts)
    X = 7 + np.random.default_rng(0).normal(size=(100, 1000)) * np.sqrt(eig)
    estimate, raw = Spectrum.from_features(X), np.linalg.eigvalsh(np.cov(X.T))
    true, ours, naive = (simulate(s, 40, draws=50).variance.mean() for s in (truth, estimate, raw))
    assert ours == pytest.approx(true, rel=0.1)
    assert naive > 1.5 * true
    with pytest.raises(InputError, match="too few rows"):
        simulate(estimate, 100)


def test_features_from_many_rows_give_the_eigenvalues():
    X = np.random.default_rng(0).normal(size=(20_000, 4)) * [3, 2, 1, 0]
    spectrum = Spectrum.from_features(np.hstack([X, X[:, :1]]))
    assert spectrum.values == pytest.approx([18, 4, 1], rel=0.03)
    assert spectrum.sample_size(10**6) == 10**6


@pytest.mark.parametrize(
    ("X", "message"),
    [
        (np.eye(5), "30 rows"),
        (np.ones((40, 3)), "constant"),
        (np.vstack([np.eye(40)] * 2), "repeats"),
    ],
)
def test_misleading_features_are_refused(X, message):
    with pytest.raises(InputError, match=message):
        Spectrum.from_features(X)
