"""The screens: they turn input into calls and results into views, and know no rules."""
