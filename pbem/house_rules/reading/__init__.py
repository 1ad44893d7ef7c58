"""From the rows of Actions, Steps, Tables and Results to a checked rulebook."""
