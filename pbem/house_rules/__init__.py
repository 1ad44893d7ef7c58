"""A club's own rules, from its workbook: Actions, Steps, Tables and Results. See docs/house-rules.md.

`loading` finds them, and `rule_set` wraps any rule set in them. Under those, each folder imports only
those after it: `running`, `reading`, `book`, `language`. Nothing here touches a file or the clock.
"""
