help-man = Print the manual page, for `man`
man-name = Name
man-synopsis = Synopsis
man-exit-status = Exit status
man-status = { $status ->
        [0] Done: every question is answered or, without any, every start is settled.
        [1] A proof was rejected, or a check found a difference.
        [2] The rules, the starts or the arguments are wrong.
       *[3] A limit or Ctrl-C left something unsettled. What was settled is printed.
    }
