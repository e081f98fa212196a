package dev.cartwheel.jt808.protocol.terminal;

import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Wire.Tenths;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import java.util.List;
import java.util.stream.IntStream;

/** The terminal parameters of JT/T 808. Those named for alarms are masks of alarm bits. */
public final class Parameters {
    public static final Key<Long> HEARTBEAT_INTERVAL_S = Key.u32(0x0001, "heartbeatIntervalS");
    public static final Key<Long> TCP_TIMEOUT_S = Key.u32(0x0002, "tcpTimeoutS");
    public static final Key<Long> TCP_RETRIES = Key.u32(0x0003, "tcpRetries");
    public static final Key<Long> UDP_TIMEOUT_S = Key.u32(0x0004, "udpTimeoutS");
    public static final Key<Long> UDP_RETRIES = Key.u32(0x0005, "udpRetries");
    public static final Key<Long> SMS_TIMEOUT_S = Key.u32(0x0006, "smsTimeoutS");
    public static final Key<Long> SMS_RETRIES = Key.u32(0x0007, "smsRetries");

    public static final Key<String> SERVER_APN = Key.text(0x0010, "serverApn");
    public static final Key<String> SERVER_USER = Key.text(0x0011, "serverUser");
    public static final Key<String> SERVER_PASSWORD = Key.text(0x0012, "serverPassword");
    public static final Key<String> SERVER_ADDRESS = Key.text(0x0013, "serverAddress");
    public static final Key<String> BACKUP_APN = Key.text(0x0014, "backupApn");
    public static final Key<String> BACKUP_USER = Key.text(0x0015, "backupUser");
    public static final Key<String> BACKUP_PASSWORD = Key.text(0x0016, "backupPassword");
    public static final Key<String> BACKUP_ADDRESS = Key.text(0x0017, "backupAddress");
    public static final Key<Long> SERVER_TCP_PORT = Key.u32(0x0018, "serverTcpPort");
    public static final Key<Long> SERVER_UDP_PORT = Key.u32(0x0019, "serverUdpPort");
    public static final Key<String> CARD_SERVER_ADDRESS = Key.text(0x001A, "cardServerAddress");
    public static final Key<Long> CARD_SERVER_TCP_PORT = Key.u32(0x001B, "cardServerTcpPort");
    public static final Key<Long> CARD_SERVER_UDP_PORT = Key.u32(0x001C, "cardServerUdpPort");
    public static final Key<String> CARD_BACKUP_ADDRESS = Key.text(0x001D, "cardBackupAddress");

    public static final Key<Long> REPORT_STRATEGY = Key.u32(0x0020, "reportStrategy");
    public static final Key<Long> REPORT_SCHEME = Key.u32(0x0021, "reportScheme");
    public static final Key<Long> NO_DRIVER_INTERVAL_S = Key.u32(0x0022, "noDriverIntervalS");
    public static final Key<String> SECONDARY_APN = Key.text(0x0023, "secondaryApn");
    public static final Key<String> SECONDARY_USER = Key.text(0x0024, "secondaryUser");
    public static final Key<String> SECONDARY_PASSWORD = Key.text(0x0025, "secondaryPassword");
    public static final Key<String> SECONDARY_ADDRESS = Key.text(0x0026, "secondaryAddress");
    public static final Key<Long> SLEEP_INTERVAL_S = Key.u32(0x0027, "sleepIntervalS");
    public static final Key<Long> EMERGENCY_INTERVAL_S = Key.u32(0x0028, "emergencyIntervalS");
    public static final Key<Long> REPORT_INTERVAL_S = Key.u32(0x0029, "reportIntervalS");
    public static final Key<Long> REPORT_DISTANCE_M = Key.u32(0x002C, "reportDistanceM");
    public static final Key<Long> NO_DRIVER_DISTANCE_M = Key.u32(0x002D, "noDriverDistanceM");
    public static final Key<Long> SLEEP_DISTANCE_M = Key.u32(0x002E, "sleepDistanceM");
    public static final Key<Long> EMERGENCY_DISTANCE_M = Key.u32(0x002F, "emergencyDistanceM");
    public static final Key<Long> TURN_ANGLE = Key.u32(0x0030, "turnAngle");
    public static final Key<Integer> MOVEMENT_RADIUS_M = Key.u16(0x0031, "movementRadiusM");
    public static final Key<BannedPeriod> BANNED_PERIOD =
            Key.of(0x0032, "bannedPeriod", BannedPeriod.class);

    public static final Key<String> PLATFORM_PHONE = Key.text(0x0040, "platformPhone");
    public static final Key<String> RESET_PHONE = Key.text(0x0041, "resetPhone");
    public static final Key<String> FACTORY_RESET_PHONE = Key.text(0x0042, "factoryResetPhone");
    public static final Key<String> PLATFORM_SMS_PHONE = Key.text(0x0043, "platformSmsPhone");
    public static final Key<String> ALARM_SMS_PHONE = Key.text(0x0044, "alarmSmsPhone");
    public static final Key<Long> ANSWER_POLICY = Key.u32(0x0045, "answerPolicy");
    public static final Key<Long> LONGEST_CALL_S = Key.u32(0x0046, "longestCallS");
    public static final Key<Long> MONTHLY_CALL_S = Key.u32(0x0047, "monthlyCallS");
    public static final Key<String> LISTEN_PHONE = Key.text(0x0048, "listenPhone");
    public static final Key<String> REGULATOR_SMS_PHONE = Key.text(0x0049, "regulatorSmsPhone");

    public static final Key<Long> SUPPRESSED_ALARMS = Key.u32(0x0050, "suppressedAlarms");
    public static final Key<Long> SMS_ALARMS = Key.u32(0x0051, "smsAlarms");
    public static final Key<Long> PHOTO_ALARMS = Key.u32(0x0052, "photoAlarms");
    public static final Key<Long> STORED_PHOTO_ALARMS = Key.u32(0x0053, "storedPhotoAlarms");
    public static final Key<Long> KEY_ALARMS = Key.u32(0x0054, "keyAlarms");
    public static final Key<Long> MAX_SPEED_KMH = Key.u32(0x0055, "maxSpeedKmh");
    public static final Key<Long> OVERSPEED_S = Key.u32(0x0056, "overspeedS");
    public static final Key<Long> CONTINUOUS_DRIVING_S = Key.u32(0x0057, "continuousDrivingS");
    public static final Key<Long> DAILY_DRIVING_S = Key.u32(0x0058, "dailyDrivingS");
    public static final Key<Long> SHORTEST_REST_S = Key.u32(0x0059, "shortestRestS");
    public static final Key<Long> LONGEST_STOP_S = Key.u32(0x005A, "longestStopS");
    public static final Key<Double> OVERSPEED_MARGIN_KMH =
            Key.tenths16(0x005B, "overspeedMarginKmh");
    public static final Key<Integer> FATIGUE_MARGIN_S = Key.u16(0x005C, "fatigueMarginS");
    public static final Key<Collision> COLLISION = Key.of(0x005D, "collision", Collision.class);
    public static final Key<Integer> ROLLOVER_ANGLE = Key.u16(0x005E, "rolloverAngle");

    public static final Key<Long> TIMED_PHOTOS = Key.u32(0x0064, "timedPhotos");
    public static final Key<Long> DISTANCE_PHOTOS = Key.u32(0x0065, "distancePhotos");
    public static final Key<Long> IMAGE_QUALITY = Key.u32(0x0070, "imageQuality");
    public static final Key<Long> BRIGHTNESS = Key.u32(0x0071, "brightness");
    public static final Key<Long> CONTRAST = Key.u32(0x0072, "contrast");
    public static final Key<Long> SATURATION = Key.u32(0x0073, "saturation");
    public static final Key<Long> CHROMA = Key.u32(0x0074, "chroma");

    public static final Key<Double> ODOMETER_KM = Key.tenths32(0x0080, "odometerKm");
    public static final Key<Integer> PROVINCE = Key.u16(0x0081, "province");
    public static final Key<Integer> CITY = Key.u16(0x0082, "city");
    public static final Key<String> PLATE = Key.text(0x0083, "plate");
    public static final Key<Integer> PLATE_COLOR = Key.u8(0x0084, "plateColor");

    public static final Key<Integer> GNSS_SYSTEMS = Key.u8(0x0090, "gnssSystems");
    public static final Key<Integer> GNSS_BAUD_RATE = Key.u8(0x0091, "gnssBaudRate");
    public static final Key<Integer> GNSS_OUTPUT_PERIOD = Key.u8(0x0092, "gnssOutputPeriod");
    public static final Key<Long> GNSS_SAMPLING_S = Key.u32(0x0093, "gnssSamplingS");
    public static final Key<Integer> GNSS_UPLOAD_MODE = Key.u8(0x0094, "gnssUploadMode");
    public static final Key<Long> GNSS_UPLOAD_AMOUNT = Key.u32(0x0095, "gnssUploadAmount");

    public static final Key<Long> CAN1_SAMPLING_MS = Key.u32(0x0100, "can1SamplingMs");
    public static final Key<Integer> CAN1_UPLOAD_S = Key.u16(0x0101, "can1UploadS");
    public static final Key<Long> CAN2_SAMPLING_MS = Key.u32(0x0102, "can2SamplingMs");
    public static final Key<Integer> CAN2_UPLOAD_S = Key.u16(0x0103, "can2UploadS");

    /** Parameters 0x0110 to 0x01FF, one for each CAN id that is sampled on its own. */
    public static final List<Key<CanSampling>> CAN_SAMPLING =
            IntStream.rangeClosed(0x0110, 0x01FF)
                    .mapToObj(id -> Key.of(id, "canSampling" + (id - 0x0110), CanSampling.class))
                    .toList();

    private Parameters() {}

    public record BannedPeriod(
            @U8 int startHour, @U8 int startMinute, @U8 int endHour, @U8 int endMinute) {}

    /** {@code duration} is in milliseconds from 2019, and in units of 4 ms before. */
    public record Collision(@U8 @Tenths double accelerationG, @U8 int duration) {}

    public record CanSampling(@U32 long intervalMs, @U32 long canId) {}
}
