"""The options with which `solve` and `certify` are told a table's layout."""

import click

labels_option = click.option(
    "--labels",
    type=click.Choice(["none", "top", "left", "both"]),
    help="Where the table's labels are. Then none are guessed, and a label may be a number.",
)
pairs_option = click.option(
    "--pairs", is_flag=True, help="The game has a line for each pair: row, column, payoff."
)
blank_option = click.option(
    "--blank", metavar="NUMBER", help="The payoff of a blank cell or a missing pair."
)
