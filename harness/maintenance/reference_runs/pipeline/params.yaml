# Further flags of `drlbench run` that say where runs execute, such as "--workers 8".
flags: ""
