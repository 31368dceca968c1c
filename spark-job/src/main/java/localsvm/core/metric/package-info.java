/** Learning the metric, for all the data and per region. Internal: it may change in any release. */
package localsvm.core.metric;
