"""Checks our arrays against the same mazes as text, and saves them again in other layouts."""
import numpy

for name in "mazes", "routes":
    with open(f"{name}.txt") as text:
        rows = [line.split() for line in text if len(line.split()) == 71]
    array = numpy.load(f"{name}.npy")
    assert array.shape == (5, 9, 71) and array.dtype == numpy.uint8
    assert numpy.array_equal(array, numpy.array(rows, dtype=int).reshape(array.shape))

mazes = numpy.load("mazes.npy")
numpy.save("fortran.npy", numpy.asfortranarray(mazes.astype(">i2")))
numpy.save("floats.npy", mazes.astype(float))
