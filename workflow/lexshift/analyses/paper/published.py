"""Values published by Dubossarsky, Grossman and Weinshall (2017), for Google Books fiction."""

from lexshift.design import COMPARED

# (model, term or "r2_marginal") -> (genuine, shuffle). The paper labels its last coefficient
# polysemy; it is prototypicality.
_TABLE_1 = {
    "svd": {
        ("frequency", "frequency"): (-0.91, -0.75),
        ("frequency", "r2_marginal"): (0.67, 0.56),
        ("polysemy", "frequency"): (-1.22, -1.12),
        ("polysemy", "polysemy"): (0.43, 0.40),
        ("polysemy", "r2_marginal"): (0.68, 0.60),
        ("prototypicality", "frequency"): (-0.71, -0.70),
        ("prototypicality", "prototypicality"): (0.22, 0.21),
        ("prototypicality", "r2_marginal"): (0.65, 0.60),
    },
    "ppmi": {
        ("frequency", "frequency"): (-0.29, 0.06),
        ("frequency", "r2_marginal"): (0.08, 0.00),
        ("polysemy", "frequency"): (-0.69, 0.53),
        ("polysemy", "polysemy"): (0.49, -0.52),
        ("polysemy", "r2_marginal"): (0.09, 0.04),
        ("prototypicality", "frequency"): (-0.02, 0.07),
        ("prototypicality", "prototypicality"): (0.12, 0.02),
        ("prototypicality", "r2_marginal"): (0.02, 0.00),
    },
}

TABLE_1_REPRESENTATIONS = tuple(_TABLE_1)

# (representation, condition) -> r between log change and log frequency, in Figures 1 and 3.
CORRELATIONS = {
    ("counts", "subsample"): -0.915,
    ("ppmi", "subsample"): -0.295,
    ("svd", "subsample"): -0.793,
    ("svd", "genuine"): -0.748,
    ("svd", "shuffle"): -0.747,
}


def table_1(representation: str, condition: str, model: str, quantity: str) -> float:
    """A cell of the paper's Table 1: a term's coefficient, or "r2_marginal"."""
    return _TABLE_1[representation][model, quantity][COMPARED.index(condition)]
