boxes_length: 1..=2000  # “boxes는 길이 1 이상, 2,000 이하인 배열입니다”
limit: 1..=boxes_length  # “1 이상 boxes의 길이 이하”
boxes: [1..=50_000 except 7; boxes_length]  # “boxes의 각 원소는 5만 이하의 자연수입니다”; “boxes의 원소는 7이”
