"""The course's figures. Each function draws what it is given, and returns a figure.

End a cell with the call to see the figure. Those that come from `live` can be dragged.
Importing this package sets matplotlib's type sizes and colours.
"""

from helpers.plots import notebook
from helpers.plots.chance import bells, every_town, rival_intervals, spread_against_claim
from helpers.plots.comparisons import before_and_after, two_lines, wall_from_above
from helpers.plots.diagnostics import catches, hidden_ages, little_fits, quantile_plots
from helpers.plots.ellipses import circle_to_ellipse, tilted_axes, turn_stretch_turn
from helpers.plots.equations import heat_map, matrices, three_equations
from helpers.plots.findings import (
    bars,
    digits_against_time,
    predicted_against_actual,
    residual_plots,
)
from helpers.plots.held_out import bundles, error_parts, folds, left_out
from helpers.plots.lines import (
    curves,
    line_fit,
    many_lines,
    side_by_side,
    squares,
)
from helpers.plots.live.arrow_moves import (
    drag_the_columns,
    drag_the_leftover,
    drag_the_multiplier,
    drag_the_shadow,
    drag_two_arrows,
)
from helpers.plots.live.data_moves import (
    drag_a_house,
    drag_a_new_house,
    drag_the_points,
    hover_line,
)
from helpers.plots.live.influence import drag_an_outlier
from helpers.plots.live.line_moves import (
    drag_the_coefficients,
    drag_the_gradient,
    drag_the_line,
    slide_a_price,
    slide_the_line,
    slide_the_tangent,
)
from helpers.plots.live.model_moves import drag_out_the_area, slide_the_degree
from helpers.plots.live.solids import loss_bowl, turn_the_plane, turn_the_projection
from helpers.plots.live.steps import slide_the_fit, slide_the_stretch
from helpers.plots.live.stretch_moves import (
    drag_the_angle,
    drag_the_descent,
    drag_the_penalty,
    turn_the_arrow,
    turn_the_mirror,
)
from helpers.plots.live.towns import drag_the_recipe, drag_the_tails, slide_the_towns
from helpers.plots.live.uneven import flare_the_band, slide_the_unevenness
from helpers.plots.loss import loss_map, loss_maps
from helpers.plots.uncertainty import as_far_out, bands, histogram, intervals
from helpers.plots.valleys import clouds, column_shapes, descents, trough, valley
from helpers.plots.vectors import (
    boxed_parallelogram,
    projection,
    shadow,
    stretches,
    triangle,
)

notebook.register()
