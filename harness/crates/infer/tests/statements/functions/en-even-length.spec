strip_length: 2..=600  # “2 <= strip.length <= 600”
require strip_length%2 == 0  # “strip.length is even”
strip: [-80..=80 except 0; strip_length]  # “1 <= abs(strip[i]) <= 80”
