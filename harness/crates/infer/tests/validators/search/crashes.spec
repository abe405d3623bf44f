# Crashes
