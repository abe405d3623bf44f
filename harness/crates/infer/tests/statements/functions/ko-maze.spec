maze_length: 3..=40  # “3 ≤ maze의 길이 ≤ 40”
maze_width: 3..=40  # “3 ≤ maze[i]의 길이 ≤ 40”
repeat maze_length where count(maze, "E") == 1, count(maze, "S") == 1 {  # LikeExamples("maze")
    maze: string("EOSX", maze_width)  # “"S", "E", "O", "X"로만”
}
