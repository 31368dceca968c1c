/** The part of the plan that maps a feature vector to a point of the kernels' space. Internal: it may change in any release. */
package localsvm.core.features;
