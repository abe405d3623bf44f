nums_length: 1..=5*10^4  # “1 <= nums.length <= 5 * 104”
nums: [-2^31..=2^31-1; nums_length]  # “-231 <= nums[i] <= 231 - 1”
