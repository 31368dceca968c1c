package localsvm.core.data;

public final class Knob {
    public static double of(String n, double d) {
        String v = System.getProperty(n);
        return v == null ? d : Double.parseDouble(v);
    }
}
