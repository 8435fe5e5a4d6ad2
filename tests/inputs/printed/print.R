# Prints this folder's fixtures: Rscript print.R (made with R 4.2, caret 6.0 and Weka 3.6, from Debian).
suppressMessages(library(caret))
rocks <- c("basalt columnar", "granite_coarse", "limestone_grey", "marble veined", "sandstone_red")
counts <- matrix(c(9, 1, 0, 0, 1, 2, 8, 1, 0, 0, 0, 0, 7, 2, 0, 1, 0, 0, 6, 1, 0, 1, 3, 1, 5), 5, byrow = TRUE)
cases <- function(counts, names) data.frame(
  actual = factor(rep(names[row(counts)], counts), names),
  predicted = factor(rep(names[col(counts)], counts), names)
)
keep <- function(name, value, width = 80) {
  options(width = width)
  capture.output(print(value), file = paste0(name, ".txt"))
}
five <- cases(counts, rocks)
keep("rocks-table", table(five))
keep("rocks-table-narrow", table(five), 40)
keep("rocks-table-turned", table(five[2:1]))
keep("rocks-table-unnamed", table(five$actual, five$predicted))
keep("rocks-margins", addmargins(table(five)))
keep("rocks-caret", confusionMatrix(five$predicted, five$actual))
keep("rocks-caret-wide", confusionMatrix(five$predicted, five$actual), 200)
keep("rocks-caret-unnamed", confusionMatrix(table(five$predicted, five$actual)))
write.table(five, "rocks-write-table.dat")

two <- cases(matrix(c(31, 4, 2, 13), 2, byrow = TRUE), c(0, 1))
keep("binary-caret", confusionMatrix(two$predicted, two$actual, mode = "everything"))
keep("binary-caret-unnamed", confusionMatrix(table(two$predicted, two$actual)))
keep("binary-threshold", table(two$actual, two$predicted == 1))
keep("binary-ftable", ftable(table(two)))
keep("zeror-table", table(actual = two$actual, predicted = rep(0, 50)))
keep("zeror-table-turned", table(predicted = rep(0, 50), actual = two$actual))
keep("zeror-table-unnamed", table(two$actual, rep(0, 50)))

# One attribute gives the prediction away, so that Weka's OneR makes the same mistakes.
data <- tempfile(fileext = ".csv")
write.csv(data.frame(hint = five$predicted, rock = five$actual), data, row.names = FALSE)
weka <- c("-cp", "/usr/share/java/weka.jar", "weka.classifiers.rules.OneR", "-t", data, "-T", data)
system2("java", c(weka, "-v", "-i"), stdout = "rocks-weka.txt")
system2("java", weka, stdout = "weka-train-and-test.txt")
