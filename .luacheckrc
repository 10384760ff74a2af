std = "luajit+love"
max_code_line_length = 130
max_comment_line_length = false
max_string_line_length = false
