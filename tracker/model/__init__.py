"""Frozen data: dice, tables, designs, rulesets, states, actions and facts."""
