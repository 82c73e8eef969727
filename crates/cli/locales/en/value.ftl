help-value = Find each start's canonical form, mean and temperature, or its misère genus
help-of = Work out an expression such as '{"{"}2|-1/2{"}"} + ^*', in place of a game's starts
cli-no-thermograph = a misère game has no thermograph; leave out `--format svg` to see its genus
