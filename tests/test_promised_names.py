"""Learners keep their copies of the notebooks, so every name that one has used must stay."""

from importlib import import_module

import pytest

from helpers import fit
from helpers.exercises import EXERCISES

NAMES = {
    "helpers": "check datasets fit fit_chunks plots read_table show solvers",
    "helpers.datasets": "NIST_NAMES ames five_houses nist path",
    "helpers.solvers": "cholesky inverse qr solve svd",
    "helpers.regression.numerics.triangle": "by_cholesky",
    "helpers.plots": """
        as_far_out drag_the_recipe
        bands bars before_and_after bells boxed_parallelogram bundles catches circle_to_ellipse
        clouds column_shapes curves descents digits_against_time drag_a_house drag_a_new_house
        drag_an_outlier drag_out_the_area drag_the_angle drag_the_coefficients drag_the_columns
        drag_the_descent drag_the_gradient drag_the_leftover drag_the_line drag_the_multiplier
        drag_the_penalty drag_the_points drag_the_shadow drag_the_tails drag_two_arrows
        error_parts every_town flare_the_band folds heat_map hidden_ages histogram hover_line
        intervals left_out line_fit little_fits loss_bowl loss_map loss_maps many_lines matrices
        predicted_against_actual projection quantile_plots residual_plots rival_intervals shadow
        side_by_side slide_a_price slide_the_degree slide_the_fit slide_the_line
        slide_the_stretch slide_the_tangent slide_the_towns slide_the_unevenness
        spread_against_claim squares stretches three_equations tilted_axes triangle trough
        turn_stretch_turn turn_the_arrow turn_the_mirror turn_the_plane turn_the_projection
        two_lines valley wall_from_above""",
}
OF_A_MODEL = """
    coefficients confidence_intervals leverage predict prediction_intervals residuals summary"""
CHECKED = """
    average per-square-foot sum-of-squares column-dots cleaning-times line-residuals rmse
    search-slopes line-loss ones-column matrix-loss polynomial-columns mean-squared-error gradient
    normal-equations origin-slope best-line project is-solution leverages r-squared fit-by-inverse
    hat-matrix has-inverse inverse-formula fit-by-solve forward-substitution fit-many
    fit-by-cholesky price-houses alone-and-together complete-rows fit-lots fit-sorted partial-slope
    dummy-columns held-out-rmse group-means percent-change standard-errors leave-one-out coverage
    prediction-interval predicted-digits fit-centred uncentre-parabola stable-variance next-column
    qr-leverages slope-per-second fit-by-qr null-vector shorten ridge minimum-norm fit-averages
    fit-without gradient-descent fit-weighted merge-chunks"""


def lacking(owner, names):
    return [name for name in names.split() if not hasattr(owner, name)]


@pytest.mark.parametrize("module", NAMES)
def test_a_module_keeps_its_names(module):
    assert lacking(import_module(module), NAMES[module]) == []


def test_a_model_keeps_its_names():
    assert lacking(fit([0, 1, 2], [1, 3, 2]), OF_A_MODEL) == []


def test_every_exercise_keeps_its_name():
    assert set(CHECKED.split()) <= set(EXERCISES)
